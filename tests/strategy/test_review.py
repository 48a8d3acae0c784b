import random
from statistics import fmean

import pytest

from games.rules import PRESETS
from games.rules.choices import choices
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.reasons import IllegalMove
from games.rules.state import new_game
from games.strategy.grades import CHANCE_LOST, DECIDED, GRADES, Loss
from games.strategy.points import points_per_turn
from games.strategy.review import review
from games.strategy.story import NotableTurn
from tests.strategy.play import play_out, with_dice
from tests.strategy.tables import shipped

FARKLE = Move("roll", dice=(2, 2, 3, 3, 4, 6))
ON_THE_BOARD = [Move("roll", dice=(1, 1, 1, 2, 3, 6)), Move("bank", (1, 1, 1))]
STRAIGHT = Move("roll", dice=(6, 5, 4, 3, 2, 1))


def reviewed(*moves, players=2, preset="classic"):
    return review(PRESETS[preset], players, moves, shipped(preset))


def test_a_bad_bank_is_a_blunder_beside_the_best_move():
    found = reviewed(*ON_THE_BOARD, FARKLE, STRAIGHT, Move("bank", (5, 1)))
    last = found.moves[-1]
    assert (found.basis, last.number, last.player) == ("exact", 5, 0)
    assert last.decision.grade == "blunder"
    assert last.decision.played.move == Move("bank", (1, 5))
    assert last.decision.best.move == Move("roll", (1, 2, 3, 4, 5, 6))
    assert last.decision.played.chance == pytest.approx(last.chances[0])
    assert last.decision.best.chance == pytest.approx(found.moves[-2].chances[0])
    ada, bo = found.players
    assert (ada.decisions, ada.accuracy, ada.costliest) == (2, 0.5, (5,))
    assert ada.skill == pytest.approx(-last.decision.loss) == -bo.others
    assert (bo.decisions, bo.accuracy, bo.skill) == (0, None, 0)


@pytest.mark.parametrize("scores", [(800, 9800), (9000, 0)])
def test_a_wild_bank_in_a_game_as_good_as_decided_is_judged_by_the_points_that_it_wastes(scores):
    entered = [Move("enter", points=points) for points in scores]
    found = reviewed(*entered, Move("roll", dice=(5, 6, 5, 5, 5, 1)), Move("bank", (5,)))
    decision = found.moves[-1].decision
    assert decision.loss < CHANCE_LOST[1] and decision.grade == "blunder"
    assert (found.players[0].accuracy, found.players[0].costliest) == (0, (4,))


@pytest.mark.parametrize("scores", [(7000, 10_000), (800, 10_000), (800, 19_000), (800, 90_000)])
def test_banking_a_sure_loss_is_a_blunder_however_slim_the_chance(scores):
    """With 400 and one die left, banking earns the most points."""
    entered = [Move("enter", points=points) for points in scores]
    rolls = Move("roll", dice=(2, 2, 2, 1, 1, 3)), Move("bank", (1, 1, 2, 2, 2))
    found = reviewed(*entered, *rolls)
    decision = found.moves[-1].decision
    assert decision.best.chance < 2 * DECIDED and decision.best.move.do == "roll"
    assert (decision.grade, found.players[0].accuracy) == ("blunder", 0)


def test_a_bank_that_wins_wastes_nothing():
    entered = [Move("enter", points=points) for points in (9950, 10_000)]
    found = reviewed(*entered, STRAIGHT, Move("bank", (1,)))
    assert (found.moves[-1].decision.grade, found.players[0].accuracy) == ("best", 1)


@pytest.mark.parametrize("preset", ["ten_rounds", "tavern"])
def test_alone_the_accuracy_of_always_banking_follows_what_that_scores(preset):
    rng, accuracies, points = random.Random(1), [], []
    for _ in range(8):
        state, moves = new_game(PRESETS[preset], 1), []
        while not state.over:
            move = Move("bank", choices(state)[0].keep) if state.turn.dice else Move("roll")
            moves.append(with_dice(state, move, rng))
            state = play(state, moves[-1])
        accuracies.append(reviewed(*moves, players=1, preset=preset).players[0].accuracy)
        points.append(state.players[0].score / state.turns)
    share = fmean(points) / points_per_turn(PRESETS[preset])
    assert fmean(accuracies) == pytest.approx(share, abs=0.12)
    assert min(accuracies) > 0.4 and max(accuracies) < 0.9


def test_a_good_choice_is_never_among_the_costliest():
    found = reviewed(
        *ON_THE_BOARD,
        FARKLE,
        Move("roll", dice=(1, 1, 2, 3, 3, 6)),
        Move("roll", (1, 1), (2, 3, 4, 6)),
    )
    assert (found.moves[-1].decision.grade, found.players[0].costliest) == ("good", ())


def test_a_choice_is_judged_before_its_dice_land():
    keep = (1, 2, 3, 4, 5, 6)
    unlucky, lucky = (
        reviewed(STRAIGHT, Move("roll", keep, dice)).moves[-1] for dice in (FARKLE.dice, keep)
    )
    assert unlucky.decision == lucky.decision
    assert lucky.decision.grade == "best"
    assert unlucky.luck < -0.2 and lucky.luck > 0.1


def test_a_roll_with_nothing_to_choose_is_all_luck():
    found = reviewed(STRAIGHT)
    assert found.moves[0].decision is None
    assert found.players[0].luck == found.players[0].change == found.moves[0].luck > 0.2


@pytest.mark.parametrize("players", [1, 2, 4])
def test_perfect_play_loses_nothing_by_its_choices(players):
    start, table = new_game(PRESETS["short"], players), shipped("short")
    moves = [move for move, _ in play_out(start, ["perfect"] * players, table, random.Random(1))]
    for one in reviewed(*moves, players=players, preset="short").players:
        assert (one.accuracy, one.skill, one.costliest) == (1, 0, ())
        assert one.luck == pytest.approx(one.change)


def test_the_costliest_decisions_are_the_three_worst_in_order():
    start = new_game(PRESETS["classic"], 2)
    found = reviewed(*(move for move, _ in play_out(start, ["easy"] * 2, None, random.Random(1))))
    losses = [move.decision.loss for move in found.moves if move.decision and move.player == 1]
    costliest = [found.moves[number - 1].decision.loss for number in found.players[1].costliest]
    assert costliest == sorted(losses, reverse=True)[:3]


def test_real_dice_give_chances_but_no_luck_or_skill():
    found = reviewed(*(Move("enter", points=points) for points in (800, 0, 9500, 900)))
    ada = found.players[0]
    assert found.moves[0].chances[0] > found.chances[0]
    assert found.moves[-1].chances == (1, 0)
    assert (ada.luck, ada.skill, ada.accuracy) == (0, 0, None)
    assert ada.entered == pytest.approx(1 - found.chances[0])
    assert found.story.costliest_farkle is None


def test_a_newcomer_has_no_chance_until_they_join_and_makes_the_review_an_estimate():
    found = reviewed(*ON_THE_BOARD, Move("join"), Move("leave", player=0))
    assert found.basis == "estimate"
    assert [move.chances[2] > 0 for move in found.moves] == [False, False, True, True]
    assert [move.player for move in found.moves] == [0, 0, 2, 0]
    assert found.players[2].events == pytest.approx(found.moves[-1].chances[2])


def test_a_game_that_is_ended_stays_where_it_stood():
    *_, before, end = reviewed(*ON_THE_BOARD, STRAIGHT, Move("end")).moves
    assert (end.player, end.chances) == (None, before.chances)


def test_a_solo_game_is_judged_in_turns():
    found = reviewed(
        *ON_THE_BOARD, STRAIGHT, Move("bank", (5,)), Move("enter", points=9000), players=1
    )
    assert (found.basis, found.chances) == ("solo", ())
    assert found.turns == shipped("classic").turns[0]
    assert found.moves[-1].turns == 3
    assert found.moves[3].decision.grade == "blunder"
    assert found.players[0].skill < -3


def test_a_solo_game_of_rounds_is_judged_in_points():
    others = [Move("enter", points=500)] * 9
    found = reviewed(STRAIGHT, Move("bank", (5,)), *others, players=1, preset="ten_rounds")
    turn = points_per_turn(PRESETS["ten_rounds"])
    assert (found.basis, found.chances, found.turns) == ("total", (), None)
    assert (found.total, found.moves[-1].total) == (pytest.approx(10 * turn), 4550)
    bank = found.moves[1]
    assert [bank.total, bank.decision.played.total] == pytest.approx([50 + 9 * turn] * 2)
    assert bank.decision.grade == "blunder"
    assert found.players[0].accuracy == pytest.approx(50 / bank.decision.best.points)
    assert found.players[0].skill == pytest.approx(50 - bank.decision.best.points)


def test_a_close_is_nobodys_luck_and_leaves_a_duel_exact():
    found = reviewed(*ON_THE_BOARD, Move("close"), FARKLE)
    ada, bo = found.players
    assert (found.basis, found.moves[-1].chances) == ("exact", (1, 0))
    assert ada.events == pytest.approx(-bo.events) and ada.events > 0.1


def test_the_story_names_the_turning_point_the_biggest_turn_and_the_costliest_farkle():
    everything = (1, 2, 3, 4, 5, 6)
    story = reviewed(
        *ON_THE_BOARD,
        STRAIGHT,
        Move("roll", everything, FARKLE.dice),
        Move("roll", dice=(1, 1, 1, 1, 2, 3)),
        Move("bank", (1, 1, 1, 1)),
    ).story
    assert (story.turning_point.move, story.turning_point.player) == (4, 0)
    assert story.biggest_turn == NotableTurn(move=6, player=0, points=2000)
    assert story.costliest_farkle == NotableTurn(move=4, player=1, points=3000)


def test_a_game_without_moves_has_no_story():
    found = reviewed()
    assert (found.moves, found.story.turning_point, found.players[0].change) == ((), None, 0)


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        reviewed(Move("bank", (1,)))


def test_each_grade_begins_at_its_threshold():
    assert tuple(Loss(loss, "chance").grade for loss in (0, *CHANCE_LOST)) == GRADES
    assert tuple(Loss(loss * 0.99, "chance").grade for loss in (*CHANCE_LOST, 1)) == GRADES


def test_a_duel_stays_exact_when_its_leader_leaves_in_the_last_round():
    found = reviewed(Move("enter", points=10_000), Move("leave", player=0))
    assert (found.basis, found.moves[-1].chances) == ("exact", (0, 1))
