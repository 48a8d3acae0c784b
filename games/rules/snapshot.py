"""A state as JSON values, without its rules. A field that an old snapshot lacks has its default."""

from typing import Any

from games.rules.ruleset import Ruleset
from games.rules.state import Bump, EndedTurn, Offer, Player, Roll, State, Turn

Json = dict[str, Any]


def write_state(state: State) -> Json:
    last = state.last
    return {name: value for name, value in vars(state).items() if name != "rules"} | {
        "players": [vars(player) | {"banks": list(player.banks)} for player in state.players],
        "turn": _write_turn(state.turn),
        "offer": state.offer and dict(vars(state.offer)),
        "last": last and _write_ended(last),
    }


def read_state(data: Json, rules: Ruleset) -> State:
    offer, last = data["offer"], data["last"]
    return State(
        **_fields(
            data,
            rules=rules,
            players=tuple(Player(**_fields(player)) for player in data["players"]),
            turn=_read_turn(data["turn"]),
            offer=offer and Offer(**_fields(offer)),
            last=last and _read_ended(last),
        )
    )


def _write_ended(ended: EndedTurn) -> Json:
    bumps = [dict(vars(bump)) for bump in ended.bumps]
    return vars(ended) | {"turn": _write_turn(ended.turn), "bumps": bumps}


def _read_ended(data: Json) -> EndedTurn:
    bumps = tuple(Bump(**bump) for bump in data.get("bumps", ()))
    return EndedTurn(**_fields(data, turn=_read_turn(data["turn"]), bumps=bumps))


def _write_turn(turn: Turn) -> Json:
    rolls = [[list(roll.dice), list(roll.keep), roll.points] for roll in turn.rolls]
    return vars(turn) | {"rolls": rolls, "dice": list(turn.dice)}


def _read_turn(data: Json) -> Turn:
    return Turn(**_fields(data, rolls=tuple(Roll(*_frozen(roll)) for roll in data["rolls"])))


def _fields(data: Json, **parts: object) -> Json:
    return {name: _frozen(value) for name, value in data.items() if name not in parts} | parts


def _frozen(value: Any) -> Any:
    """JSON has made lists of the tuples."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
