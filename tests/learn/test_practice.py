import random

import pytest

from games.history import services as reviews
from games.learn.practice.presenters import present_verdict
from games.learn.practice.questions import Question, read_question
from games.models import Drill, Game, Person
from games.people.services import departures
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.ruleset import PRESETS, Ruleset
from games.strategy.advice import advise
from games.strategy.positions import duel
from games.strategy.puzzles import (
    LEVELS,
    WORTH_ASKING,
    Habit,
    cost,
    habit_of,
    is_right,
    make_up,
    temptation,
)
from tests.learn.attempts import begin, finish
from tests.strategy.play import position
from tests.support import Page, bank, person_id, room_of, sees, win
from tests.visitor import Visitor


@pytest.fixture
def timid(playing, script, library):
    """Ada banks 100 with five dice left, so many times a game, and then wins."""

    def play(times, games=1):
        (ada,) = playing("Ada", preset="tavern")
        for game in range(games):
            if game:
                ada.does("start")
            for _ in range(times):
                bank(script, ada, "123346", "1")
            win(script, ada)
            ada.client.get(ada.state()["game"])
        reviews.work_through_queue()
        return ada

    return play


def ask(visitor, path="/practice/"):
    """The fields of the question's form, and where it posts."""
    elements = Page(visitor.client.get(path)).elements
    (action,) = [attrs["action"] for _, attrs in elements if attrs.get("id") == "move"]
    fields = {
        a["name"]: a["value"] for _, a in elements if a.get("name") in ("position", "version")
    }
    return action.rstrip("?"), fields


def answer(visitor, path, do, keep):
    return visitor.client.post(path, {"version": 0, "do": do, "keep": list(keep)})


def test_a_mistake_in_a_review_can_be_tried_again(timid):
    ada = timid(1)
    game = Game.objects.get()
    path = f"/practice/{game.public_id}/2/"
    for page in ("choices/", "moves/2/"):
        assert path in ada.client.get(game.get_absolute_url() + page).text
    assert "best choice" not in sees(ada, path)
    wrong = Page(answer(ada, path, "bank", "1")).text
    assert "Your choice Keep · Bank 100 No risk" in wrong
    assert "The best choice Keep · Roll 5 dice 8% chance of a farkle" in wrong
    assert "Even with a risk of 8%, rolling on averages" in wrong
    assert "Right!" in Page(answer(ada, path, "roll", "1")).text


@pytest.mark.parametrize(
    ("do", "keep", "words"),
    [
        ("roll", "", "Pick at least"),
        ("bank", "2", "score"),
        ("undo", "1", "not one of the choices"),
    ],
)
def test_an_illegal_answer_is_refused_and_is_no_miss(timid, do, keep, words):
    ada = timid(1)
    reply = answer(ada, ask(ada)[0], do, keep)
    assert reply.status_code == 409 and words in Page(reply).alert
    sent = {"version": 0, "do": do, "keep": list(keep)}
    reply = ada.client.post(ask(ada)[0], sent, headers={"Accept": "application/json"})
    assert reply.status_code == 409 and words in reply.json()["error"]
    assert not Drill.objects.exists()


def test_going_back_for_a_second_answer_learns_nothing(timid):
    ada = timid(1)
    path, _fields = ask(ada)
    assert "come back later" not in answer(ada, path, "bank", "1").text
    for _ in range(5):
        reply = answer(ada, path, "roll", "1")
        assert "come back later" in reply.text and "run=0" in reply.text
    assert Drill.objects.get().wait == 3


def test_a_mistake_that_is_missed_again_comes_back_and_one_that_is_learnt_does_not(timid):
    ada = timid(4)
    missed, _fields = ask(ada)
    answer(ada, missed, "bank", "1")
    others = set()
    for _ in range(3):
        others.add(path := ask(ada)[0])
        answer(ada, path, "roll", "1")
    assert len(others - {missed}) == 3 and ask(ada)[0] == missed
    answer(ada, missed, "roll", "1")
    assert ask(ada)[0] == "/practice/"

    bo = Visitor().create_room("Bo")
    guest, person = (Person.objects.get(pk=person_id(one)) for one in (ada, bo))
    departures.merge(guest=guest, person=person)
    assert ask(bo)[0] == "/practice/"
    departures.delete(person=person)
    assert not Drill.objects.exists()


@pytest.mark.parametrize(("times", "games", "named"), [(6, 1, False), (2, 2, False), (3, 2, True)])
def test_a_habit_is_named_only_when_there_is_enough_to_say_so(timid, times, games, named):
    ada = timid(times, games)
    page = ada.client.get("/games/statistics/").text
    assert ("You bank too early with 5 dice left." in page) == named
    assert ("/practice/?habit=early-5" in page) == named
    assert ask(ada, "/practice/?habit=early-5")[1] == {"version": "0"}  # one of her own


def test_practice_gives_no_hint_in_a_game_in_play_and_no_dice_of_a_daily(playing, script, at):
    (ada,) = playing("Ada", preset="tavern")
    bank(script, ada, "123346", "1")
    assert ada.client.get(f"/practice/{room_of(ada).game.public_id}/2/").status_code == 409
    path = f"/practice/{finish(begin('Bo')).public_id}/2/"
    assert ada.client.get(path).status_code == answer(ada, path, "bank", "1").status_code == 403
    _path, fields = ask(ada)
    fields["position"] = "x" + fields["position"]
    assert ada.client.post("/practice/", fields | {"do": "bank"}).status_code == 400


def test_a_newcomer_answers_a_made_up_position_and_nothing_is_stored(db):
    visitor = Visitor()
    path, fields = ask(visitor, "/practice/?preset=cinq_mille&run=4")
    best = read_question(fields["position"]).advice.options[0].move
    reply = visitor.client.post(path, fields | {"do": best.do, "keep": best.keep})
    assert "Right!" in Page(reply).text and "Tricky" in Page(reply).text
    assert "preset=cinq_mille&amp;run=5" in reply.text
    assert not Person.objects.exists()


def test_a_made_up_position_is_played_under_my_name_and_shows_no_head_start(seated):
    (ada,) = seated("Ada")
    page = sees(ada, "/practice/")
    assert "Ada rolled" in page and "head start" not in page


def test_chosen_rules_come_before_my_own_mistakes(timid):
    ada = timid(1)
    assert "My own mistakes first" not in sees(ada, "/practice/")
    for query in ("preset=tavern", f"room={ada.code}", "level=clear"):
        assert "position" in ask(ada, f"/practice/?{query}")[1]


def test_a_mistake_that_cannot_be_asked_does_not_hide_the_others(timid):
    ada = timid(1)
    Drill.objects.create(
        person_id=person_id(ada), game=(game := Game.objects.get()), move=1, wait=0
    )
    assert ask(ada)[0] == f"/practice/{game.public_id}/2/"


@pytest.mark.parametrize("query", ["level=x", "habit=x", "run=-1", "preset=x"])
def test_an_unknown_course_is_refused(client, db, query):
    assert client.get(f"/practice/?{query}").status_code == 400


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("preset", ["classic", "ten_rounds", "diez_mil"])
def test_a_made_up_position_is_as_clear_as_its_level(library, preset, level):
    table = library.table(rules := PRESETS[preset])
    advice = advise(make_up(rules, table, level, None, random.Random(1)), table)
    least, most = LEVELS[level]
    assert WORTH_ASKING <= least <= cost(temptation(advice), advice.options[0]) <= most


def test_a_position_is_made_up_for_a_habit_even_under_unsolved_rules():
    habit, rules = Habit("early", 4), Ruleset(three_pairs=750)
    advice = advise(make_up(rules, None, "clear", habit, random.Random(1)), None)
    assert habit_of(temptation(advice), advice.options[0]) == habit


def test_a_choice_that_is_nearly_as_good_is_accepted(library):
    """With 400 and three dice left, there is little between rolling and banking."""
    state = play(duel(PRESETS["classic"], 0.2, 0.2), Move("roll", dice=(4, 4, 4, 2, 3, 6)))
    question = Question(state)
    best, other = question.advice.options
    assert other.chance < best.chance and present_verdict(question, other).right
    assert temptation(question.advice) is None


@pytest.mark.parametrize("preset", ["classic", "ten_rounds", "diez_mil"])
@pytest.mark.parametrize("players", [1, 2])
def test_a_worse_choice_never_shows_the_same_figure_as_the_best(library, preset, players):
    rng, rules, wrong = random.Random(24), PRESETS[preset], 0
    for _ in range(60):
        scores = [rng.randrange(800, 9000, 50) for _ in range(players)]
        dice = rng.choices(range(1, 7), k=rng.randint(2, rules.dice))
        question = Question(position(rules, *scores, dice=dice, points=rng.randrange(0, 600, 50)))
        for option in question.advice.options:
            if not is_right(option, question.advice.options[0]):
                mine, best = (shown for _, shown in present_verdict(question, option).choices)
                assert mine.worth != best.worth
                wrong += 1
    assert wrong > 50


@pytest.mark.parametrize("mine", [800, 9000])
def test_a_bank_that_loses_the_game_is_wrong_for_that_reason(library, mine):
    state = position(PRESETS["classic"], mine, 12_000, dice=(1, 2, 3, 3, 4, 6), closer=1)
    question = Question(state)
    verdict = present_verdict(question, question.option_for("bank", (1,)))
    assert not verdict.right and verdict.why == "Banking 100 loses the game for certain."
    assert len({shown.worth for _, shown in verdict.choices}) == 2
