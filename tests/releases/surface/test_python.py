"""The calls that the docs name, with the arguments that they show."""

from random import Random

import pytest

from games.rules import PRESETS, Ruleset, dice, score
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.state import new_game
from games.strategy import advice, bots, library, review
from tests.live.client import until
from tests.releases.surface.house_rules import HOUSE_RULES

pytestmark = pytest.mark.slow

TINY = Ruleset(target=500, opening=0, finish="first_to_target")
ROLL, WIN = Move("roll", dice=(1, 1, 1, 2, 3, 4)), Move("bank", keep=(1, 1, 1))


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return library.Library(folder=tmp_path_factory.mktemp("tables"))


def test_scoring():
    names = ("classic", "short", "perfect", "family", "farkle", "tavern", "basic")
    points = [score([2, 3, 4, 5, 6], PRESETS[name]) for name in names]
    assert points == [50, 50, 50, 1250, 0, 750, 0]
    assert score([1, 1, 1, 1, 5, 5], PRESETS["classic"]) == 2100
    assert score([1, 2], Ruleset(target=5000)) == 0
    assert score([2, 2, 2, 3, 3, 3], Ruleset(**HOUSE_RULES)) == 2500


def test_the_dice_of_a_seed():
    assert dice.roll("example", number=1, count=6) == (1, 6, 5, 5, 6, 3)


def test_a_table_is_shipped_or_solved_on_request(tables):
    rules = Ruleset(target=550, opening=0, finish="first_to_target")
    assert tables.table(rules=PRESETS["classic"])
    assert tables.table(rules=rules) is None
    assert tables.request(rules=rules)
    until(lambda: tables.table(rules=rules))


def test_advice_and_bots_take_a_win(tables):
    state, table = play(new_game(TINY, 2), ROLL), tables.solve(rules=TINY)
    advised = advice.advise(state=state, table=table)
    best = advised.options[0]
    assert (advised.basis, best.move, best.chance) == ("exact", WIN, pytest.approx(1))
    for strength in ("easy", "steady", "perfect"):
        assert bots.bot_move(strength=strength, state=state, table=table, rng=Random(0)) == WIN


def test_a_review_in_this_process_and_in_a_worker(tables):
    game = {"rules": TINY, "players": 2, "moves": [ROLL, WIN]}
    reviewed = review.review(**game, table=tables.solve(TINY))
    winner = reviewed.players[0]
    assert (winner.accuracy, winner.skill) == (1, 0)
    assert reviewed.chances[0] + winner.luck == pytest.approx(1)
    assert tables.review(**game) == reviewed
