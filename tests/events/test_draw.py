from random import Random

import pytest

from games.events.draw import draw
from tests.events.evenings import repeats


@pytest.mark.parametrize("size", range(2, 13))
def test_tables_are_few_and_even_and_nobody_sits_alone(size):
    for people in range(2, 40):
        tables = draw(range(people), [], size, Random(people))
        sizes = sorted(map(len, tables))
        assert sorted(one for table in tables for one in table) == list(range(people))
        assert sizes[0] >= 2 and sizes[-1] - sizes[0] <= 1
        assert sizes[-1] <= max(size, 3) and (len(tables) - 1) * size < people


@pytest.mark.parametrize(("people", "size", "rounds"), [(22, 5, 3), (100, 4, 5), (16, 4, 3)])
def test_nobody_meets_twice_where_that_can_be(people, size, rounds):
    assert [repeats(people, size, rounds, seed) for seed in range(20)] == [0] * 20


def test_where_it_cannot_be_the_fewest_do():
    assert repeats(8, 4, 2, seed=0) == 4  # Each new table has two from each old one.
