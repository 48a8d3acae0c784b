"""Play game records through the rules."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.management.terminal import printable
from games.rules.record import MOST_BYTES, IllegalRecord, NotARecord, Record, read_record, replay
from games.rules.state import EndedTurn, State, summary


class Command(BaseCommand):
    help = "Play game records through the rules, check their dice, and print each score sheet."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line of JSON a file")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for path in options["files"]:
            result, sheet = _play(path)
            failed |= "scores" not in result
            lines = [json.dumps(result)] if options["json"] else [f"{path}:", *sheet]
            self.stdout.write("\n  ".join(lines))
        if failed:
            raise SystemExit(1)


def _play(path: Path) -> tuple[dict[str, Any], list[str]]:
    """A file's result, for programs and for people."""
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MOST_BYTES + 1))
        turns = {}
        for state in replay(record):
            if state.last:
                turns[state.turns] = state.last
    except OSError as error:
        reason = f"The file cannot be read: {error.strerror}."
        return {"error": reason}, [reason]
    except NotARecord as error:
        return {"error": str(error)}, [printable(f"Not a record. {error}")]
    except IllegalRecord as error:
        illegal = {"illegal": error.number, "reason": str(error)}
        return illegal, [f"Move {error.number} is illegal. {error}"]
    return summary(state), _score_sheet(record, turns, state)


def _score_sheet(record: Record, turns: dict[int, EndedTurn], state: State) -> list[str]:
    names = [printable(name) for name in record.names]
    width = max(map(len, [*names, "Player"]))
    lines = [f"Turn  {'Player':{width}}  Outcome   Points    Score"]
    lines += [
        f"{number:4}  {names[turn.player]:{width}}  {turn.outcome:7}{turn.points:9,}{turn.score:9,}"
        for number, turn in turns.items()
    ]
    scores = (f"{name} {player.score:,}" for name, player in zip(names, state.players, strict=True))
    lines.append(f"Scores: {', '.join(scores)}.")
    if state.to_move is not None:
        lines.append(f"{names[state.to_move]} is to move, with {state.turn_points:,} set aside.")
    elif state.winner is not None:
        lines.append(f"{names[state.winner]} wins.")
    else:
        lines.append("The game ended with no winner.")
    if record.seed:
        lines.append("Dice verified: every roll follows from the seed.")
    else:
        lines.append("Dice not checked: the record has no seed of a known scheme.")
    return lines
