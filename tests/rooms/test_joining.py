from dataclasses import replace

import pytest

from games.models import Person
from games.models.kinds import FRIENDS
from tests.support import Page, nothing_changes, person_id, refused, room_of, seat, sees, start, win
from tests.visitor import Visitor

TWELVE = [f"P{n}" for n in range(1, 13)]


def test_opening_the_link_makes_no_person_and_takes_no_seat(seated):
    (ada,) = seated("Ada")
    passer_by = Visitor(ada.code)
    with nothing_changes():
        assert "Ada invites you to play" in sees(passer_by)
        passer_by.state()
    assert person_id(passer_by) is None


@pytest.mark.parametrize(
    ("taken", "typed"),
    [
        ("Mary Ann", "MARY  ANN"),
        ("Mary Ann", "maryann"),
        ("Mary Ann", "Mary\xa0Ann\u200b"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\u034fda\ufe00"),
        ("Zoë", "ZOE\u0308"),
        ("Zoë", "Zoe\u200d\u0308"),
        ("Strauß", "STRAUSS"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("Аня", "аня"),
        ("İpek", "ipek"),
        ("ليلى", "\u202eليلى"),
    ],
)
def test_two_seats_cannot_share_a_name(seated, taken, typed):
    (host,) = seated(taken)
    refused(Visitor(host.code), "join", 409, "Someone here is already called", name=typed)


def test_names_in_any_script_are_kept_as_typed(seated):
    names = ["Zoë", "Zoe", "李雷", "ليلى", "می\u200cنا", "👩\u200d🚀", "x" * 24, "<b>100%s</b>"]
    host, *_ = seated(*names)
    assert host.state()["players"] == names
    assert all(name in sees(host) for name in names)


def test_a_refused_name_stays_in_the_form_and_is_not_remembered(seated):
    (ada,) = seated("Ada")
    bo = Visitor(ada.code)
    assert Page(refused(bo, "join", 409, "already called", name="ada")).value("name") == "ada"
    assert person_id(bo) is None
    bo.join("Bo")
    assert sorted(Person.objects.values_list("name", flat=True)) == ["Ada", "Bo"]


def test_joining_twice_takes_one_seat(seated):
    _, bo = seated("Ada", "Bo")
    with nothing_changes():
        bo.does("join", name="BO")


def test_a_thirteenth_watches_until_a_seat_is_free(seated, script):
    host, second, *_, last = seated(*TWELVE, "Thirteenth")
    assert "You are watching" in sees(last)
    start(script, host, 12)
    assert (last.state()["players"], last.state()["you"]) == (TWELVE, [])
    assert len({player.seat.colour for player in room_of(host).game.lineup}) == 12
    refused(host, "seat", 409, "All 12 seats", seat=seat("Thirteenth"))
    host.does("end")
    second.does("leave", seat=seat("P2"))
    start(script, host, 12)
    assert last.state()["you"] == [11]
    assert len({player.seat.colour for player in room_of(host).game.lineup}) == 12


def test_a_room_holds_only_so_many_watchers(seated, monkeypatch):
    monkeypatch.setattr("games.models.rooms.FRIENDS", replace(FRIENDS, most_seats=2))
    ada, _ = seated("Ada", "Bo")
    refused(Visitor(ada.code), "join", 409, "This room is full: it holds 2 people.", name="Cy")


def test_a_late_arrival_watches_and_plays_the_next_game(playing, script):
    ada, _ = playing("Ada", "Bo", preset="tavern")
    cy = Visitor(ada.code).join("Cy")
    assert "You are watching" in sees(cy)
    refused(cy, "move", 403, "You are not playing", do="roll")
    win(script, ada)
    start(script, ada, 3)
    assert cy.state()["you"] == [2]


def test_the_host_can_deal_a_late_arrival_in_once(playing):
    ada, _ = playing("Ada", "Bo")
    cy = Visitor(ada.code).join("Cy")
    ada.does("seat", seat=seat("Cy"))
    assert (cy.state()["scores"], cy.state()["you"]) == ([0, 0, 0], [2])
    refused(ada, "seat", 409, "not waiting for a seat", seat=seat("Cy"))


def test_nobody_is_dealt_in_during_the_last_round(playing):
    ada, _ = playing("Ada", "Bo", real_dice="on")
    Visitor(ada.code).join("Cy")
    ada.move("enter", points="10000")
    refused(ada, "seat", 409, "Nobody can join in the last round", seat=seat("Cy"))


def test_the_name_of_someone_who_left_is_free_once_their_game_is_over(playing):
    ada, bo, _ = playing("Ada", "Bo", "Cy")
    bo.does("leave", seat=seat("Bo"))
    other = Visitor(ada.code)
    refused(other, "join", 409, "already called", name="Bo")
    ada.does("end")
    other.join("Bo")
    refused(bo, "join", 409, "already called", name="Bo")


def test_coming_back_under_the_same_name_finds_the_old_tally(playing, script):
    ada, _ = playing("Ada", "Bo", preset="tavern")
    win(script, ada)
    ada.does("leave", seat=seat("Ada"))
    assert "Ada 1 win" in sees(ada.join("Ada"))
