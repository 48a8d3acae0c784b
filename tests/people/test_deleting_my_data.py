import pytest

from tests.support import (
    Page,
    bank,
    device_link,
    farkle,
    games_of,
    let_in,
    person_id,
    play_out,
    room_of,
    seat,
    sees,
    stored,
    win,
)
from tests.visitor import Visitor


def test_others_games_stay_whole_with_the_seat_anonymised(playing, script):
    ada, bo = playing("Adelheid", "Bo", preset="tavern")
    farkle(script, ada)
    farkle(script, bo)
    game = win(script, ada)["game"]
    ada.does("say", text="My secret")
    reply = ada.me("delete", follow=True)
    assert "Your data has been deleted." in Page(reply).text
    state = bo.state()
    assert (state["players"], state["scores"]) == (["Former player", "Bo"], [8000, 0])
    assert "Former player" in sees(bo, game)
    assert "adelheid" not in str(stored()).lower()
    assert "My secret" not in str(stored())
    assert room_of(bo).owner_id == person_id(bo)


def test_a_game_in_progress_goes_on_without_them(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy")
    for leaver in (ada, Visitor(ada.code).join("Di")):
        leaver.me("delete")
    assert bank(script, bo)["to_move"] == 2
    assert (ada.state()["you"], cy.state()["you"]) == ([], [2])


def test_seats_that_were_left_or_removed_are_anonymised_too(seated):
    ada, bo = seated("Ada", "Bartholomew")
    bo.join("Beatrice").does("leave", seat=seat("Beatrice"))
    ada.does("remove", seat=seat("Bartholomew"))
    bo.me("delete")
    assert "The host removed Former player." in sees(ada)
    assert not [name for name in ("artholomew", "eatrice") if name in str(stored())]


def test_what_nobody_else_played_goes_altogether(django_capture_on_commit_callbacks):
    ada = Visitor().create_room("Ada", bot="easy")
    with django_capture_on_commit_callbacks(execute=True):
        ada.me("delete")
    assert stored() == []
    assert ada.page().status_code == 404


def test_names_that_were_typed_for_others_stay_with_their_games(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    play_out(script, ada.join("Gran"), bo)
    ada.me("delete")
    assert games_of(let_in(bo, "Gran")) == [["Former player", "Bo", "Gran"]]


@pytest.mark.parametrize("deleting", [0, 1], ids=["the earlier", "the later"])
def test_a_seat_that_two_browsers_hold_stays_with_the_other(seated, script, deleting):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    play_out(script, ada, bo)
    both = [bo, let_in(ada, "Bo")]
    assert "Another device has been confirmed as Bo too." in sees(both[deleting], "/me/")
    both.pop(deleting).me("delete")
    assert (both[0].state()["you"], games_of(both[0])) == ([1], [["Ada", "Bo"]])


def test_it_says_whose_games_these_now_are_and_a_repeat_does_not_delete_them(seated):
    (ada,), (tablet,) = seated("Ada"), seated("Guest")
    tablet.client.post(device_link(ada))
    form = {"person": Page(tablet.client.get("/me/")).value("person")}
    said = Page(tablet.client.post("/me/delete/", form, follow=True)).text
    assert "Your data has been deleted. This device is Guest again" in said
    assert "nothing more was changed" in tablet.client.post("/me/delete/", form, follow=True).text
    assert tablet.state()["you"] == [0]


def test_another_device_steps_back_to_its_guest_and_is_told_why(seated):
    (ada,), (tablet,) = seated("Ada"), seated("Guest")
    tablet.client.post(device_link(ada))
    ada.me("delete")
    assert "was deleted, from somewhere else. It plays as Guest again." in sees(tablet)
    assert tablet.state()["you"] == [0]
    assert "somewhere else" not in sees(ada, "/")
