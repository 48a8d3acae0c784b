"""The game record: settings, players and moves, as JSON."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeGuard
from unicodedata import normalize

from games.rules import dice
from games.rules.engine import play
from games.rules.moves import Move, read_move
from games.rules.order import roll_off
from games.rules.reasons import IllegalMove, InvalidRules, Why
from games.rules.ruleset import Ruleset, check_head_start, read_rules
from games.rules.state import MOST_PLAYERS, State, new_game

FORMAT = 1
MOST_BYTES = 5 * 1024 * 1024
MOST_BYTES_IN_A_LIST = 256 * 1024 * 1024  # some thousands of games
MOST_MOVES = 20_000
LONGEST_NAME = 200  # A score sheet repeats a name on every line.


class NotARecord(ValueError):
    pass


class IllegalRecord(ValueError):
    """A record with a move that cannot be played; `number` counts from 1."""

    def __init__(self, number: int, refusal: IllegalMove) -> None:
        super().__init__(str(refusal))
        self.number = number


@dataclass(frozen=True)
class Record:
    rules: Ruleset
    players: list[str]  # those who began the game
    moves: list[Any]  # as written: a malformed one is illegal only once it is reached
    seed: str | None = None  # only where the dice can be checked against it
    has_roll_off: bool = False  # one that was checked against the seed
    starts: tuple[int, ...] = ()  # head starts, where the record gives them
    scheme: str = dice.SCHEME

    @property
    def names(self) -> list[str]:
        """Everyone who played, newcomers too. Ask only of a record that replays."""
        newcomers = [move["name"] for move in self.moves if move["do"] == "join"]
        return [normalize("NFC", name) for name in self.players + newcomers]

    @property
    def dice_checked(self) -> bool:
        """Whether all its points come from the seed's dice. Ask only of a record that replays."""
        return bool(self.seed) and all(move["do"] != "enter" for move in self.moves)


def read_file(content: bytes) -> object:
    """The JSON of one record, or of a list of them."""
    _require_size(content, MOST_BYTES_IN_A_LIST)
    data = _read_json(content)
    if not isinstance(data, list):
        _require_size(content, MOST_BYTES)
    elif not data:
        raise NotARecord("The file is a list with no games in it.")
    return data


def as_record(data: object) -> Record:
    if not isinstance(data, dict):
        raise NotARecord("A record is a JSON object with “format”, “rules”, “players” and “moves”.")
    if type(data.get("format")) is not int or data["format"] != FORMAT:
        raise NotARecord(f"“format” must be the whole number {FORMAT}: no other format is known.")
    try:
        rules = read_rules(data.get("rules"))
    except InvalidRules as refusal:
        raise NotARecord(str(refusal)) from refusal
    players, moves = data.get("players"), data.get("moves")
    if not (
        isinstance(players, list)
        and 1 <= len(players) <= MOST_PLAYERS
        and all(map(_is_name, players))
    ):
        raise NotARecord(
            f"“players” must be a list of 1 to {MOST_PLAYERS} names, "
            f"each of at most {LONGEST_NAME} characters."
        )
    if not isinstance(moves, list):
        raise NotARecord("“moves” must be a list.")
    if len(moves) > MOST_MOVES:
        raise NotARecord(f"“moves” holds {len(moves):,} moves; the limit is {MOST_MOVES:,}.")
    seed, rounds = _read_seed(data), data.get("roll_off")
    if seed and rounds and not roll_off_holds(seed, len(players), rounds):
        raise NotARecord("“roll_off” does not follow from the seed: it was altered.")
    starts = _read_starts(data["starts"], len(players), rules) if "starts" in data else ()
    scheme = data["scheme"] if seed else dice.SCHEME
    return Record(rules, players, moves, seed, bool(seed and rounds), starts, scheme)


def roll_off_holds(seed: str, players: int, written: object) -> bool:
    """Whether these are the seed's rolls 0, -1 and so on, and their winner is the first player."""
    numbers = count(0, -1)
    first, rounds = roll_off(players, lambda tied: dice.roll(seed, next(numbers), tied))
    return written == write_roll_off(players, first, rounds)


def write_roll_off(players: int, first: int, rounds: list[dict[int, int]]) -> list[list[list[int]]]:
    """Each round's [player, face] pairs, with the players counted from whoever won it."""
    return [[[(seat - first) % players, face] for seat, face in faces.items()] for faces in rounds]


def replay(record: Record) -> Iterator[State]:
    """The state before the first move, and after each."""
    state, rolls = new_game(record.rules, len(record.players), record.starts), 0
    yield state
    for number, data in enumerate(record.moves, 1):
        try:
            move = read_move(data)
            if move.do == "join" and not _is_name(data.get("name")):
                raise IllegalMove(Why.NAME_FIELD)
            if move.dice and record.seed:
                rolls += 1
                _check_roll(move, record.seed, dice.number_of(record.scheme, rolls, state))
            state = play(state, move)
        except IllegalMove as refusal:
            raise IllegalRecord(number, refusal) from refusal
        yield state


def _require_size(content: bytes, most: int) -> None:
    if len(content) > most:
        raise NotARecord(f"The file is larger than the limit of {most // 1024**2} MB.")


def _read_json(content: bytes) -> object:
    if not content.strip():
        raise NotARecord("The file is empty.")
    try:
        return json.loads(content)
    except RecursionError:
        raise NotARecord("The file is nested too deeply to be a record.") from None
    except UnicodeDecodeError:
        raise NotARecord("The file is not Unicode text. Save it as UTF-8.") from None
    except ValueError as error:
        raise NotARecord(f"The file is not valid JSON: {error}.") from None


def _read_starts(starts: object, players: int, rules: Ruleset) -> tuple[int, ...]:
    if not isinstance(starts, list) or len(starts) != players:
        raise NotARecord("“starts” must be a list with a score for each of “players”.")
    try:
        for start in starts:
            check_head_start(start, rules)
    except InvalidRules as refusal:
        raise NotARecord(f"“starts” holds a score that is not allowed. {refusal}") from refusal
    return tuple(starts)


def _read_seed(data: dict[str, Any]) -> str | None:
    seed = data.get("seed")
    if seed is None or data.get("scheme") not in dice.SCHEMES:
        return None
    if not isinstance(seed, str) or not seed.isascii() or not seed:
        raise NotARecord("“seed” must be the game’s seed, as text.")
    if data.get("seed_hash", dice.seed_hash(seed)) != dice.seed_hash(seed):
        raise NotARecord("“seed” does not match “seed_hash”: one of them was altered.")
    return seed


def _check_roll(move: Move, seed: str, number: int) -> None:
    rolled = dice.roll(seed, number, len(move.dice))
    if sorted(rolled) != sorted(move.dice):
        shown, expected = (" ".join(map(str, faces)) for faces in (move.dice, rolled))
        raise IllegalMove(Why.ALTERED_ROLL, shown=shown, rolled=expected)


def _is_name(name: object) -> TypeGuard[str]:
    return isinstance(name, str) and bool(name.strip()) and len(name) <= LONGEST_NAME
