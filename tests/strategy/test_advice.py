from dataclasses import replace

import pytest

from games.rules import PRESETS, Ruleset
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.state import Offer, Player, new_game
from games.strategy.advice import advise
from games.strategy.points import points_per_turn
from games.strategy.winning import winning_chances
from tests.strategy.play import position
from tests.strategy.tables import shipped

CLASSIC = PRESETS["classic"]
TEN_ROUNDS = PRESETS["ten_rounds"]
PIGGYBACK = replace(CLASSIC, piggyback=True)
PENALTY = replace(CLASSIC, three_farkles_penalty=1000)


def options(state, preset="classic"):
    return {option.move: option for option in advise(state, shipped(preset)).options}


def best(state, preset="classic"):
    return next(iter(options(state, preset)))


@pytest.mark.parametrize(
    ("state", "basis"),
    [
        (new_game(CLASSIC, 1), "solo"),
        (new_game(CLASSIC, 2), "exact"),
        (new_game(CLASSIC, 3), "estimate"),
        (play(new_game(CLASSIC, 3), Move("leave", player=1)), "exact"),
        (new_game(PIGGYBACK, 2), "estimate"),
        (new_game(PENALTY, 2), "estimate"),
        (new_game(Ruleset(bump="to_zero"), 2), "estimate"),
        (new_game(Ruleset(third_farkle_cancels=True), 2), "estimate"),
        (new_game(Ruleset(rounds=3), 2, starts=[0, 2000]), "exact"),
        (play(new_game(CLASSIC, 2), Move("close")), "exact"),
        (new_game(TEN_ROUNDS, 1), "total"),
        (new_game(replace(TEN_ROUNDS, target=3000), 2), "exact"),
    ],
)
def test_advice_says_what_it_rests_on(state, basis):
    assert advise(state, shipped("ten_rounds" if state.round else "classic")).basis == basis
    assert advise(state, None).basis == "points"


def test_a_table_for_other_rules_is_refused():
    with pytest.raises(ValueError, match="other rules"):
        advise(new_game(CLASSIC, 2), shipped("short"))


def test_without_a_table_there_are_points_and_risks_but_no_chances():
    (roll,) = advise(position(CLASSIC, 1000, 1000), None).options
    assert (roll.chance, roll.turns, roll.dice) == (None, None, 6)
    assert roll.farkle == 1080 / 46656
    assert roll.points == pytest.approx(688.97629)


def test_a_bank_is_worth_its_points_and_risks_nothing():
    state = position(CLASSIC, 1000, 1000, dice=[1, 2, 3], points=400)
    bank, roll = options(state).values()
    assert (bank.move, bank.points, bank.farkle) == (Move("bank", (1,)), 500, 0)
    assert (roll.turn_points, roll.dice, roll.farkle) == (500, 2, 16 / 36)


def test_a_player_far_behind_rolls_what_a_leader_would_bank():
    assert best(position(CLASSIC, 1000, 9500, dice=[1, 2, 3, 4], points=700)).do == "roll"
    assert best(position(CLASSIC, 8000, 1000, dice=[1, 2, 3, 4], points=700)).do == "bank"


def test_a_5_can_be_better_than_a_1_when_it_stays_short_of_the_target():
    found = options(position(CLASSIC, 9500, 9900, dice=[1, 5], points=400))
    assert found[Move("bank", (5,))].chance > found[Move("bank", (1,))].chance


def test_a_solo_win_leaves_no_turns():
    winning, rolling = options(position(CLASSIC, 9900, dice=[1, 2])).values()
    assert (winning.move.do, winning.turns, winning.chance) == ("bank", 0, None)
    assert rolling.turns > 0


def test_a_roll_near_an_exact_target_risks_a_bust_as_well():
    state = position(PRESETS["perfect"], 9900, 0, dice=[5, 2])
    assert options(state, "perfect")[Move("roll", (5,))].farkle == pytest.approx(5 / 6)


def test_a_player_who_is_out_changes_nothing():
    state = position(CLASSIC, 3000, 9000, 4000, dice=[1, 5, 2])
    duel = position(CLASSIC, 3000, 4000, dice=[1, 5, 2])
    assert options(play(state, Move("leave", player=1))) == options(duel)


def test_among_equals_the_earlier_seats_have_the_better_chance():
    chances = winning_chances(new_game(CLASSIC, 5), shipped("classic"))
    assert chances == sorted(set(chances), reverse=True)
    assert chances == pytest.approx([0.2] * 5, abs=0.03)


def test_in_the_last_round_a_tie_loses_and_a_lead_must_survive_the_rest():
    def bank(*scores, closer):
        state = position(CLASSIC, *scores, dice=[1, 2], points=900, closer=closer)
        return options(state)[Move("bank", (1,))].chance

    assert bank(9000, 10_000, 9000, closer=1) == 0
    assert bank(9050, 10_000, 9000, closer=1) == 1
    assert 0.5 < bank(9050, 9000, 10_000, closer=2) < 0.9


def test_a_good_offer_is_taken_and_a_poor_one_is_not():
    assert best(position(PIGGYBACK, 1000, 2000, offer=Offer(1000, 4))).do == "piggyback"
    assert best(position(PIGGYBACK, 1000, 2000, offer=Offer(300, 1))).do == "roll"


@pytest.mark.parametrize("scores", [(2000, 2000), (9500, 8000), (2000, 3000, 4000)])
def test_a_bank_is_worth_less_when_it_makes_a_good_offer(scores):
    bank = Move("bank", (1, 1, 1))
    plain, offering = (position(one, *scores, dice=[1, 1, 1]) for one in (CLASSIC, PIGGYBACK))
    chance = options(offering)[bank].chance
    assert chance < options(plain)[bank].chance - 0.02
    assert chance == pytest.approx(winning_chances(play(offering, bank), shipped("classic"))[0])


def test_two_farkles_in_a_row_make_a_player_careful():
    state = position(PENALTY, 3000, 3000, dice=[1, 2, 3, 4], points=200)
    at_risk = replace(state, players=(replace(state.mover, farkles=2), state.players[1]))
    assert (best(state).do, best(at_risk).do) == ("roll", "bank")


def test_points_follow_the_settings_that_act_within_a_turn():
    classic = points_per_turn(CLASSIC)
    assert points_per_turn(Ruleset(farkle_call=True)) > classic + 20
    assert points_per_turn(Ruleset(minimum_bank=1000)) < classic - 20
    assert points_per_turn(Ruleset(target=1000, finish="exact", piggyback=True)) == classic


def test_a_bank_that_a_third_farkle_would_cancel_makes_a_player_careful():
    state = position(Ruleset(third_farkle_cancels=True), 3000, 3000, dice=[1, 2, 3, 4], points=200)

    def with_last_bank(points):
        mover = replace(state.mover, farkles=2, banks=(3000 - points, points))
        return replace(state, players=(mover, state.players[1]))

    assert (best(with_last_bank(50)).do, best(with_last_bank(1500)).do) == ("roll", "bank")


def test_a_small_bank_is_best_when_it_bumps():
    plain, bumping = (
        position(Ruleset(bump=bump), 5000, 5050, dice=[1, 5, 2, 3, 3, 6])
        for bump in ("no", "to_zero")
    )
    assert (best(plain), best(bumping)) == (Move("roll", (1,)), Move("bank", (5,)))


@pytest.mark.parametrize(
    ("preset", "last"), [("ten_rounds", {"round": 10}), ("classic", {"closing": "close"})]
)
def test_a_tie_at_the_last_turn_goes_to_whoever_got_there_first(preset, last):
    def chance(first, second):
        players = tuple(Player(4000, on_board=True, reached=turn) for turn in (first, second))
        state = replace(position(PRESETS[preset], **last), players=players, to_move=1, turns=19)
        return winning_chances(state, shipped(preset))[1]

    assert chance(19, 18) == pytest.approx(1)
    assert chance(17, 18) == pytest.approx(1 - 1080 / 46656)


def test_a_solo_game_of_rounds_is_played_for_the_most_points():
    state = position(TEN_ROUNDS, 12_000, dice=[1, 5, 2, 3, 3, 6], round=4)
    later = 12_000 + 6 * points_per_turn(TEN_ROUNDS)
    for option in options(state, "ten_rounds").values():
        assert (option.chance, option.turns) == (None, None)
        assert option.total == pytest.approx(later + option.points)
    assert best(state, "ten_rounds") == Move("roll", (1,))


def test_a_win_is_banked_even_where_the_next_roll_cannot_farkle():
    state = position(PRESETS["zilch"], 9950, 10_000, dice=[1], points=300, closer=1)
    assert [one.farkle for one in options(state, "zilch").values()] == [0, 0]
    assert best(state, "zilch").do == "bank"
