"""A state as JSON values, without its rules. Snapshots are stored, so old ones must still read."""

from typing import Any

from games.rules.ruleset import Ruleset
from games.rules.state import EndedTurn, Offer, Player, Roll, State, Turn

Json = dict[str, Any]


def write_state(state: State) -> Json:
    last = state.last
    return {
        "players": [dict(vars(player)) for player in state.players],
        "to_move": state.to_move,
        "turn": _write_turn(state.turn),
        "offer": state.offer and dict(vars(state.offer)),
        "closer": state.closer,
        "winner": state.winner,
        "turns": state.turns,
        "last": last and vars(last) | {"turn": _write_turn(last.turn)},
    }


def read_state(data: Json, rules: Ruleset) -> State:
    last = data["last"]
    parts: Json = {
        "players": tuple(Player(**player) for player in data["players"]),
        "turn": _read_turn(data["turn"]),
        "offer": data["offer"] and Offer(**data["offer"]),
        "last": last and EndedTurn(**last | {"turn": _read_turn(last["turn"])}),
    }
    return State(rules, **data | parts)


def _write_turn(turn: Turn) -> Json:
    rolls = [[list(roll.dice), list(roll.keep), roll.points] for roll in turn.rolls]
    return vars(turn) | {"rolls": rolls, "dice": list(turn.dice)}


def _read_turn(data: Json) -> Turn:
    rolls = tuple(Roll(tuple(dice), tuple(keep), points) for dice, keep, points in data["rolls"])
    parts: Json = {"rolls": rolls, "dice": tuple(data["dice"])}
    return Turn(**data | parts)
