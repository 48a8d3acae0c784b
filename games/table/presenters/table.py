"""The table as everyone sees it, for any state of a game: live, or in a replay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from games.common.numbers import number
from games.common.text import reader, sentence
from games.models import By, Game, Seat
from games.rules.choices import choices
from games.rules.order import leader
from games.rules.ruleset import STEP, is_exact
from games.rules.scoring import DICE, Faces
from games.rules.state import State, Turn

View = dict[str, Any]

RECENT_TURNS = 6


def present_table(game: Game, state: State, recent: Sequence[Sequence[Any]]) -> View:
    """`recent` lists the last turns, as `Game.recent` does."""
    seats = [player.seat for player in game.lineup]
    ended = state.last if not state.turn.dice else None
    turn = ended.turn if ended else state.turn
    mood, headline = _moment(state, seats, recent)
    view: View = {
        "seats": list(_seats(game, state)),
        "mood": mood,
        "headline": headline,
        "log": _log(
            tuple((seats[who].colour, str(seats[who]), *result) for who, *result in recent),
            reader(),
        ),
    }
    view |= _dice(state, turn, seats)
    if state.to_move is not None:
        mover = seats[state.to_move]
        view |= {"mover": str(mover), "mover_id": str(mover.pk), "mover_colour": str(mover.colour)}
        view["last_round"] = state.closer is not None
        view["whose_turn"] = sentence(_("%(name)s’s turn"), mover)
        view["your_goal"], view["their_goal"] = goals(state, state.turn_points)
        if state.turn.dice:
            view["turn_points"] = number(state.turn_points)
    if not state.last and not state.turn.dice:
        view["roll_off"] = [
            [{"seat": seats[player], "face": face} for player, face in faces]
            for faces in game.roll_off
        ]
    return view


def with_last_turn(recent: list[list[Any]], state: State, by: str) -> list[list[Any]]:
    assert state.last
    last = state.last
    return [*recent, [last.player, last.outcome, last.points, last.lost, by]][-RECENT_TURNS:]


def present_seat(seat: Seat) -> View:
    view = {"id": str(seat.pk), "name": str(seat), "colour": str(seat.colour), "bot": seat.bot}
    return view | {"yours": False, "away": False}


def turn_in_words(name: object, outcome: str, points: int, lost: int, by: str = "") -> str:
    match outcome:
        case "bank" if by == By.TIMER:
            text = _("Time ran out: %(points)s banked for %(name)s")
        case "skip" if by == By.TIMER:
            text = _("Time ran out for %(name)s")
        case "bank":
            text = _("%(name)s banked %(points)s")
        case "farkle" if points:
            text = _("%(name)s farkled a third time, and paid %(points)s")
        case "farkle":
            text = _("%(name)s farkled and lost %(lost)s") if lost else _("%(name)s farkled")
        case "bust":
            text = _("%(name)s went past the target")
        case "skip":
            text = _("%(name)s was skipped")
        case "leave":
            text = _("%(name)s left the game")
        case "six":
            text = _("%(name)s rolled six of a kind")
        case _other:
            text = _("%(name)s’s turn was cut short")
    return sentence(text, name, points=abs(points), lost=lost)


def goals(state: State, turn_points: int) -> tuple[str, str]:
    """What the mover is playing for, as told to them and to the others."""
    rules, total = state.rules, state.mover.score + turn_points
    if state.closer is not None:
        best = max(state.players[i].score for i in state.remaining if i != state.to_move)
        points = best + STEP - total
        if points > 0 and (turn_points or leader(state) != state.to_move):
            texts = (
                _("Last round! You need %(points)s more to win"),
                _("Last round! %(points)s more to win"),
            )
        else:
            texts = _("Last round! You have enough to lead"), _("Last round! Enough to lead")
    elif not state.mover.on_board and not _has_opened(state, turn_points):
        points = rules.opening
        if rules.opening_in == "roll":
            texts = (
                _("You need %(points)s in one roll to get on the board"),
                _("It takes %(points)s in one roll to get on the board"),
            )
        else:
            texts = (
                _("You need %(points)s in one turn to get on the board"),
                _("It takes %(points)s in one turn to get on the board"),
            )
    elif is_exact(rules) and total < rules.target:
        points = rules.target - total
        texts = _("You need exactly %(points)s more"), _("Exactly %(points)s to go")
    else:
        return "", ""
    values = {"points": number(points)}
    return texts[0] % values, texts[1] % values


@lru_cache(maxsize=2000)
def _log(turns: tuple[tuple[Any, ...], ...], _reader: object) -> list[tuple[str, str]]:
    """The last turns, latest first. They are worded once a turn, and not at every move."""
    return [(str(colour), turn_in_words(*turn)) for colour, *turn in reversed(turns)]


def _has_opened(state: State, turn_points: int) -> bool:
    rules, turn = state.rules, state.turn
    if rules.opening_in == "turn":
        return turn_points >= rules.opening
    return (turn.opened and not turn.farkle) or turn_points - turn.points >= rules.opening


def _seats(game: Game, state: State) -> Iterator[View]:
    for index, (player, standing) in enumerate(zip(game.lineup, state.players, strict=False)):
        note = ""
        if standing.out:
            note = _("out")
        elif index == state.winner:
            note = _("winner")
        elif player.stand_in and not state.over:
            note = _("bot plays")
        elif standing.farkles and not state.over:
            note = _("farkles: %(count)d") % {"count": standing.farkles}
        yield present_seat(player.seat) | {
            "score": number(standing.score),
            "progress": str(min(20, standing.score * 20 // state.rules.target)),
            "note": note,
            "role": "out" if standing.out else "winner" if index == state.winner else "",
            "to_move": index == state.to_move,
        }


def _moment(state: State, seats: list[Seat], recent: Sequence[Sequence[Any]]) -> tuple[str, str]:
    """What just happened: a mood for the look and the sound, and a headline."""
    turn, last = state.turn, state.last
    if state.winner is not None:
        six = last and last.outcome == "six"
        text = _("Six of a kind! %(name)s wins!") if six else _("%(name)s wins!")
        return "win", sentence(text, seats[state.winner])
    if state.over:
        return "ended", _("The game ended with no winner")
    if turn.farkle:
        return "farkle", _("Farkle!")
    if turn.dice:
        hot = len(turn.dice) == DICE and turn.rolls and turn.rolls[-1].keep
        return ("hot", _("Hot dice!")) if hot else ("roll", "")
    if not last:
        return "start", sentence(_("%(name)s starts"), seats[0])
    words = turn_in_words(seats[last.player], *recent[-1][1:])
    return {"bank": "bank", "farkle": "farkle", "bust": "farkle"}.get(last.outcome, "skip"), words


def _dice(state: State, turn: Turn, seats: list[Seat]) -> View:
    """The latest roll, which stays on show until the next, and what was set aside before it."""
    rolls = list(turn.rolls)
    dice, kept = turn.dice, Counter[int]()
    if not dice and rolls:
        banked = rolls.pop()
        dice, kept = banked.dice, Counter(banked.keep)
    live = bool(state.turn.dice)
    scoring = {face for choice in choices(state) for face in choice.keep} if live else set()
    shown = []
    for face in dice:
        look = "kept" if kept[face] > 0 else "" if face in scoring else "dim"
        kept[face] -= 1
        shown.append((str(face), look))
    roller = state.to_move if live else state.last.player if state.last else None
    passed = state.rules.farkle_call and not turn.called and not live
    landed = live or (state.last and state.last.outcome in ("farkle", "bust", "six") and not passed)
    return {
        "dice": shown,
        # The same roll keeps the same id, so a push leaves the dice being picked alone.
        "roll_id": f"{state.turns + live}-{len(rolls)}",
        "pickable": live and not turn.farkle,
        "tumbling": landed,
        "rolled": _rolled(seats[roller], dice) if landed and dice and roller is not None else "",
        "carried": number(turn.carried) if turn.carried and not turn.called else "",
        "aside": [
            {"faces": roll.keep or roll.dice, "points": number(roll.points), "void": void}
            for roll, void in zip(rolls, _voided(turn), strict=False)
        ],
    }


def _voided(turn: Turn) -> list[bool]:
    """A called farkle, the roll with no keep, voids itself and all before it."""
    called = next((i for i, roll in enumerate(turn.rolls) if not roll.keep), -1)
    return [index <= called for index in range(len(turn.rolls))]


def _rolled(seat: Seat, dice: Faces) -> str:
    return sentence(_("%(name)s rolled %(faces)s."), seat, faces=", ".join(map(str, dice)))
