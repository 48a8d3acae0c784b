"""Play game records through the rules."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from games.management.base import PlainCommand
from games.management.terminal import printable
from games.rules.record import (
    MOST_BYTES_IN_A_LIST,
    IllegalRecord,
    NotARecord,
    Record,
    as_record,
    read_file,
    replay,
)
from games.rules.state import EndedTurn, State, summary

Result = tuple[dict[str, Any], list[str]]  # for programs, and for people


class Command(PlainCommand):
    help = "Play game records through the rules, check their dice, and print each score sheet."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line of JSON a game")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = False
        for path in options["files"]:
            for title, (result, sheet) in _play_file(path):
                failed |= "scores" not in result
                lines = [json.dumps(result)] if options["json"] else [f"{title}:", *sheet]
                self.stdout.write("\n  ".join(lines))
        if failed:
            raise SystemExit(1)


def _play_file(path: Path) -> Iterator[tuple[str, Result]]:
    """Each of a file's games, under a title."""
    try:
        with path.open("rb") as file:
            data = read_file(file.read(MOST_BYTES_IN_A_LIST + 1))
    except OSError as error:
        reason = f"The file cannot be read: {error.strerror}."
        yield str(path), ({"error": reason}, [reason])
    except NotARecord as error:
        yield str(path), _no_record(error)
    else:
        if isinstance(data, list):
            for number, game in enumerate(data, 1):
                yield f"{path}, game {number} of {len(data)}", _play(game)
        else:
            yield str(path), _play(data)


def _play(data: Any) -> Result:
    try:
        record, turns = as_record(data), {}
        for state in replay(record):
            if state.last:
                turns[state.turns] = state.last
    except NotARecord as error:
        return _no_record(error)
    except IllegalRecord as error:
        illegal = {"illegal": error.number, "reason": str(error)}
        return illegal, [f"Move {error.number} is illegal. {error}"]
    result = summary(state)
    # A record that says nothing of a seed keeps the very line that programs compare.
    if data.keys() & {"seed", "seed_hash", "scheme"}:
        result["dice_checked"] = record.dice_checked
    return result, [*_score_sheet(record, turns, state), _dice_in_words(record)]


def _no_record(error: NotARecord) -> Result:
    return {"error": str(error)}, [printable(f"Not a record. {error}")]


def _score_sheet(record: Record, turns: dict[int, EndedTurn], state: State) -> list[str]:
    names = [printable(name) for name in record.names]
    width = max(map(len, [*names, "Player"]))
    lines = [f"Turn  {'Player':{width}}  Outcome   Points    Score"]

    def line(number: int | str, player: int, what: str, points: int, score: int) -> str:
        return f"{number:4}  {names[player]:{width}}  {what:7}{points:9,}{score:9,}"

    for player, start in enumerate(record.starts):
        if start:
            lines.append(line("", player, "start", start, start))
    for number, turn in turns.items():
        lines.append(line(number, turn.player, turn.outcome, turn.points, turn.score))
        for bump in turn.bumps:
            lines.append(line("", bump.player, "bumped", bump.after - bump.before, bump.after))
    scores = (
        f"{name} {player.score:,}{' (out)' * player.out}"
        for name, player in zip(names, state.players, strict=True)
    )
    lines.append(f"Scores: {', '.join(scores)}.")
    if state.to_move is not None:
        lines.append(f"{names[state.to_move]} is to move, with {state.turn_points:,} set aside.")
    elif state.winner is not None:
        lines.append(f"{names[state.winner]} wins.")
    else:
        lines.append("The game ended with no winner.")
    return lines


def _dice_in_words(record: Record) -> str:
    if not record.seed:
        return "Dice not checked: the record has no seed of a known scheme."
    if not record.dice_checked:
        return "Dice not checked: some turns were entered as points, without their rolls."
    if record.has_roll_off:
        return "Dice verified: every roll follows from the seed, and so does the roll-off."
    return "Dice verified: every roll follows from the seed."
