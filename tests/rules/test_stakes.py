import pytest

from games.rules.playback import LeadTaken, lead_taken, play_through
from games.rules.stakes import bank_loses, risk_of_rolling
from tests.rules.table import CLOSE, after, enter, faces, game, roll


@pytest.mark.parametrize(("dice", "ways"), [(1, 4), (2, 16), (3, 60), (6, 1080)])
def test_the_risk_of_a_farkle(dice, ways):
    assert risk_of_rolling(game(0, 0), 300, dice).either == ways / 6**dice


def test_near_an_exact_target_a_roll_may_also_go_past_it():
    risk = risk_of_rolling(game(9900, 0, finish="exact"), 50, 1)
    assert (risk.farkle, risk.bust) == (4 / 6, 1 / 6)


@pytest.mark.parametrize(
    ("scores", "settings", "loses"),
    [
        ((5000, 3000), {}, True),
        ((5000, 4000), {}, True),  # a tie goes to whoever was there first
        ((5000, 4050), {}, False),
        ((5000, 3000, 0), {}, True),
        ((5000, 3000, 0), {"bump": "to_zero"}, False),
    ],
)
def test_a_bank_in_the_last_round_loses_unless_it_leads_or_the_leader_may_fall(
    scores, settings, loses
):
    state = game(scores[0] - 1000, *scores[1:], target=5000, **settings)
    state = after(state, enter(1000), roll("111234"))
    assert bank_loses(state, faces("111")) == loses


def test_no_bank_loses_before_the_last_round():
    assert not bank_loses(after(game(0, 9950), roll("111234")), faces("111"))


@pytest.mark.parametrize(
    ("entries", "settings", "taken"),
    [
        ((1000, 800, 900, 0), {}, LeadTaken(1, 1000, unopposed=True)),
        ((1000, 2000, 500, 0, 800, 0), {}, LeadTaken(3, 800, unopposed=False)),
        ((1000, 2000, 1000, 0, 50), {"bump": "to_zero"}, LeadTaken(2, 1000, unopposed=False)),
        ((1000, 2000), {}, None),
    ],
)
def test_where_the_lead_was_taken_for_good(entries, settings, taken):
    steps = play_through(game(0, 0, **settings), map(enter, entries))
    assert lead_taken(steps, 0) == taken


def test_whoever_bumps_the_first_scorer_did_not_score_first():
    steps = play_through(game(0, 0, bump="to_zero"), [enter(1200), enter(1200)])
    assert lead_taken(steps, 1) == LeadTaken(1, 1200, unopposed=False)


def test_a_head_start_is_no_lead_taken():
    assert lead_taken(play_through(game(500, 0), [enter(0), enter(0)]), 0) is None


def test_a_bank_does_not_lose_while_the_leader_may_yet_go_past_the_target():
    state = after(game(1000, 9000, finish="exact"), CLOSE, roll("111234"))
    assert not bank_loses(state, faces("111"))
