from games.rules.order import roll_off
from tests.rules.table import faces


def loaded(*rounds):
    rolls = map(faces, rounds)
    return lambda count: next(rolls)


def test_the_highest_die_starts():
    assert roll_off(3, loaded("254")) == (1, [{0: 2, 1: 5, 2: 4}])


def test_only_those_tied_for_highest_roll_again():
    starter, rounds = roll_off(4, loaded("6366", "414", "12"))
    assert starter == 3
    assert rounds[1:] == [{0: 4, 2: 1, 3: 4}, {0: 1, 3: 2}]


def test_a_solo_player_starts_without_rolling():
    assert roll_off(1, loaded()) == (0, [])
