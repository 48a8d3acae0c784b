"""The accepted rules that are hardest to solve, as far as we know them."""

_PAYING = "three_ones three_pairs four_and_pair two_triplets straight low_straight high_straight"
_HUGE = dict.fromkeys(_PAYING.split(), 10_000) | {"farkle_call": True, "must_roll_hot_dice": True}
_PATTERNS = (
    "131 555 566 442 366 1121 434 643 636 2626 515 424 151 515 346 6136 666 1443 "
    "551 115 115 634 366 311 113 634 643 656 3115 111 111 1244 551 1112 1566 515"
)


def _own(least, step):
    """All of different worth, so that rolls offer many different keeps."""
    patterns = enumerate(_PATTERNS.split())
    return [{"dice": dice, "points": least + step * number} for number, dice in patterns]


_EVERYTHING = _HUGE | {
    "round_bank": True,
    "nothing_scores": 10_000,
    "combinations": _own(6500, 100),
}
WORST = {
    "huge combinations": _HUGE | {"target": 20_000},
    "thirty rounds": _EVERYTHING | {"finish": "rounds", "rounds": 30},
    "equal turns": _EVERYTHING | {"finish": "equal_turns", "target": 20_000},
    "exact": {
        "target": 20_000,
        "finish": "exact",
        "farkle_call": True,
        "combinations": _own(150, 50),
    },
}
