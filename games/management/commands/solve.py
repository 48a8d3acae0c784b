"""Solve the game under given rules."""

import json
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from tqdm import tqdm

from games.management.base import PlainCommand
from games.management.terminal import printable
from games.rules.reasons import InvalidRules
from games.rules.ruleset import PRESETS, Ruleset, read_rules
from games.strategy import library, solver
from games.strategy.odds import left_out, save
from games.strategy.points import points_per_turn

EXAMPLE = '{"preset": "classic", "target": 5000}'


class Command(PlainCommand):
    help = "Solve the game for two players, and keep the table for bots, hints and reviews."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group()
        what.add_argument(
            "--rules",
            default="{}",
            metavar="JSON",
            help=f"as in a game record, such as '{EXAMPLE}' (default: Classic)",
        )
        what.add_argument(
            "--presets", action="store_true", help="solve again the tables that the package ships"
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if options["presets"]:
                self._ship_presets()
            else:
                self._report(_read(options["rules"]), as_json=options["json"])
        except OSError as error:
            raise CommandError(f"The table cannot be saved: {error}") from error

    def _ship_presets(self) -> None:
        for name, rules in PRESETS.items():
            path = library.SHIPPED / f"{name}.npz"
            save(solver.solve(rules, _progress(name)), path)
            self.stdout.write(f"Wrote {path}")

    def _report(self, rules: Ruleset, *, as_json: bool) -> None:
        table = library.Library(settings.DATA_DIR / "tables").solve(rules, _progress("Solving"))
        points, wins = points_per_turn(rules), table.first_player_wins
        if as_json:
            self.stdout.write(json.dumps({"points_per_turn": points, "first_player_wins": wins}))
        else:
            self.stdout.write(f"A turn on the board is worth {points:,.2f} points on average.")
            self.stdout.write(f"With best play, the first of two players wins {wins:.4%} of games.")
        if left_out(rules):
            self.stderr.write(
                "These are estimates: the chance leaves out piggyback, bumps and third farkles, "
                "and the points count only a penalty."
            )
        if not table.exact:
            self.stderr.write(
                "The chance is an estimate: these rules are too big to solve in full."
            )


def _read(text: str) -> Ruleset:
    try:
        return read_rules(json.loads(text))
    except InvalidRules as refusal:
        raise CommandError(printable(str(refusal))) from refusal
    except (ValueError, RecursionError) as error:
        raise CommandError(f"--rules must be JSON, such as '{EXAMPLE}' ({error}).") from error


def _progress(label: str) -> solver.Progress:
    """A bar on stderr, where that is a terminal."""
    return partial(tqdm, desc=label, unit=" steps", leave=False, disable=None)
