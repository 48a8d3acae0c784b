from games.rules.snapshot import read_state
from tests.rules.table import after, bank, game, piggyback, roll

PLAYER = {"score": 0, "on_board": True, "out": False, "farkles": 0, "reached": 0}
TURN = {"points": 1000, "rolls": [], "dice": [], "farkle": False, "called": False, "opened": False}
STORED = {
    "players": [PLAYER | {"score": 1000, "reached": 1}, PLAYER],
    "to_move": 1,
    "turn": TURN | {"dice": [5, 2, 3], "carried": 1000},
    "offer": None,
    "closer": None,
    "winner": None,
    "turns": 1,
    "last": {
        "player": 0,
        "outcome": "bank",
        "points": 1000,
        "lost": 0,
        "score": 1000,
        "turn": TURN
        | {"rolls": [[[1, 1, 1, 2, 3, 6], [1, 1, 1], 1000]], "opened": True, "carried": 0},
    },
}


def test_a_snapshot_as_databases_hold_it_still_reads():
    state = after(game(opening=0, piggyback=True), roll("111236"), bank("111"), piggyback("523"))
    assert read_state(STORED, state.rules) == state
