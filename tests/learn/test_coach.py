from games.web.tags import dice
from tests.learn.attempts import begin
from tests.support import bank, refused, room_of, sees
from tests.visitor import Visitor

LINE = f"Better: keep {dice([1])} and roll. Even with a risk of 8%"


def line(visitor):
    return visitor.client.get(f"{visitor.url}coach/").json()["line"]


def test_the_coach_speaks_after_a_real_mistake_and_the_game_counts_as_hinted(seated, script):
    (ada,) = seated("Ada", preset="tavern")
    ada.does("prefer", hints="off", coach="on")
    ada.does("start")
    assert room_of(ada).game.hints
    bank(script, ada, "123346", "1")
    assert line(ada).startswith(LINE) and LINE in ada.page().text
    bank(script, ada)
    assert line(ada) == "" and "Better" not in sees(ada)


def test_it_is_silent_until_asked_for_and_then_marks_the_game(seated, script):
    (ada,) = seated("Ada", preset="tavern")
    ada.does("prefer", hints="off")
    ada.does("bot", strength="easy")
    script.first_seat_starts(2)
    ada.does("start")
    bank(script, ada, "123346", "1")
    assert not line(ada) and not room_of(ada).game.hints and "coach.js" not in ada.page().text
    ada.does("prefer", coach="on")
    assert room_of(ada).game.hints
    ada.does("hurry")
    assert line(ada).startswith(LINE)


def test_there_is_no_coach_against_people_or_in_the_daily(seated, script):
    (ada,) = seated("Ada", preset="tavern")
    ada.does("prefer", coach="on")
    Visitor(ada.code).join("Bo")
    script.first_seat_starts(2)
    ada.does("start")
    bank(script, ada, "123346", "1")
    assert not line(ada) and not room_of(ada).game.hints
    refused(ada, "prefer", 409, "alone or against bots", coach="on")
    bank(script, begin(visitor=ada), "123346", "1")
    assert not line(ada) and not room_of(ada).game.hints
    refused(ada, "prefer", 403, "no hints", coach="on")
