"""Hints, large text and the guide are each person's own."""

from games.models import Person
from tests.support import Page, bank, classes_of, refused, room_of, sees, start
from tests.visitor import Visitor


def test_one_player_can_have_hints_and_the_others_are_told(playing):
    ada, bo = playing("Ada", "Bo")
    assert not room_of(ada).game.hints
    bo.does("prefer", hints="on")
    assert room_of(ada).game.hints
    assert ("hinted" in classes_of(ada), "hinted" in classes_of(bo)) == (False, True)
    assert "Bo is playing with hints." in sees(ada)
    bo.does("prefer", hints="off")
    assert "hinted" not in classes_of(bo)
    assert room_of(ada).game.hints


def test_the_choice_lasts_and_is_told_at_the_next_start(seated, script):
    ada, bo = seated("Ada", "Bo")
    bo.does("prefer", hints="on")
    start(script, ada)
    assert "hinted" in classes_of(bo)
    assert "Bo is playing with hints." in sees(ada)


def test_a_game_alone_without_hints_does_not_count_as_hinted(seated):
    (ada,) = seated("Ada")
    ada.does("prefer", hints="off")
    ada.does("start")
    assert not room_of(ada).game.hints


def test_the_host_can_forbid_hints(seated, script):
    ada, bo = seated("Ada", "Bo")
    bo.does("prefer", hints="on")
    ada.does("options", hints="False")
    start(script, ada)
    assert not room_of(ada).game.hints
    refused(bo, "prefer", 409, "The host has turned hints off", hints="on")


def test_large_text_is_one_browsers_and_can_be_picked_on_every_page(seated):
    ada, bo = seated("Ada", "Bo")
    stranger = Visitor()
    for path in (
        "/",
        bo.url,
        "/rules/",
        "/games/",
        "/sign-in/",
        "/nowhere/",
        "/r/234/",
        f"{bo.url}tv/",
    ):
        for visitor in (bo, stranger):
            assert 'text=large"' in visitor.client.get(path).text, path
            large = visitor.client.get(path, {"text": "large"}, follow=True).text
            assert 'class="large-text"' in large and 'text=normal"' in large, path
            assert visitor.client.get(path, {"text": "normal"}).url == path
        assert 'class="large-text"' not in ada.client.get(path).text


def test_large_text_that_a_person_has_stored_holds_until_the_browser_picks(seated):
    (ada,) = seated("Ada")
    Person.objects.update(large_text=True)
    assert 'class="large-text"' in ada.page().text
    assert 'class="large-text"' not in ada.client.get(ada.url, {"text": "normal"}, follow=True).text


def test_someone_stored_without_a_name_is_asked_for_one(seated):
    (ada,) = seated("Player")
    assert "What is your name?" not in sees(ada)
    Person.objects.update(nameless=True)
    assert "What is your name?" in sees(ada)
    assert Page(ada.client.get("/")).value("name") == ""
    assert ada.me("name", {"name": "Ada", "next": ada.url}).url == ada.url
    assert "What is your name?" not in sees(ada) and ada.state()["players"] == ["Ada"]


def test_the_guide_is_for_a_first_game_and_does_not_come_back(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy")
    bank(script, ada)
    bo.does("prefer", guide="off")
    assert ["guided" in classes_of(one) for one in (ada, bo, cy)] == [True, False, True]
    ada.does("end")
    start(script, ada, 3)
    assert ["guided" in classes_of(one) for one in (ada, bo, cy)] == [False, False, True]
