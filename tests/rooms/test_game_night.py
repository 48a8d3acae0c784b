"""What a host arranges: the room's name, the players, their order, and keeping score."""

import pytest

from games.history.selectors.statistics import statistics_of
from games.rules.record import as_record
from tests.rooms.controls import Controls
from tests.support import (
    Page,
    nothing_changes,
    own_results,
    person_id,
    refused,
    room_of,
    seat,
    sees,
    win,
)
from tests.visitor import Visitor


def players(visitor):
    return visitor.state()["players"]


def test_the_invitation_says_what_the_game_is_and_who_is_there(seated):
    ada, _ = seated("Ada", "Bo")
    text = sees(Visitor(ada.code))
    assert "Ten Thousand is a dice game" in text
    assert "In the room: Ada, Bo" in text


def test_a_rooms_name_shows_wherever_the_room_does(playing, script):
    name = 'The <b>"Lees"</b>'
    ada, bo = playing("Ada", "Bo", preset="tavern", room_name=name)
    assert f"In {name}: Ada, Bo" in sees(Visitor(ada.code))
    game = win(script, ada)["game"]
    for path in ("/", ada.url, f"{ada.url}standings/", "/games/", game):
        assert name in sees(bo, path), path
    page = Page(Visitor(ada.code).page())
    assert page.text.startswith(f"{name} · Ten Thousand")
    preview = [one["content"] for _, one in page.elements if one.get("property") == "og:title"]
    assert preview == [f"{name} · Ada invites you to play 10,000"]
    assert "Lees" not in sees(Visitor(), game)


def test_the_host_renames_the_room_or_clears_its_name(playing):
    (ada,) = playing("Ada")
    ada.does("name", room_name="  Friday   night ")
    assert room_of(ada).name == "Friday night"
    reply = refused(ada, "name", 400, "40 characters at most", room_name="x" * 41)
    assert Page(reply).value("room_name") == "x" * 41
    ada.does("name", room_name="")
    assert room_of(ada).name == ""


def test_several_names_are_seated_at_once_and_only_once(seated):
    (ada,) = seated("Ada")
    names = "ada, Mary Ann;Cy\r\n\r\n太郎、花子\uff0c李\nعلي\u060c سارة,"
    ada.does("add", names=names)
    assert players(ada) == ["Ada", "Mary Ann", "Cy", "太郎", "花子", "李", "علي", "سارة"]
    with nothing_changes():
        ada.does("add", names=names)


@pytest.mark.parametrize(
    ("names", "status", "words"),
    [
        (" , ", 400, "Type at least one name."),
        ("Cy, Di, cy", 400, "cy is in the list twice."),
        ("Cy, Dianne Edward Florence George", 400, "“Dianne Edward Florence G…” is longer"),
        ("Cy\tMoss\nDi\tReed", 400, "That looks like a table"),
        ("Cy, Bo", 409, "Someone here is already called Bo."),
        (",".join("abcdefghijk"), 409, "Free seats: 10. New names in that list: 11."),
    ],
)
def test_a_list_with_a_fault_seats_nobody_and_is_shown_again(seated, names, status, words):
    ada, _ = seated("Ada", "Bo")
    assert f">{names}</textarea>" in refused(ada, "add", status, words, names=names).text


def test_a_list_is_no_way_into_a_room(seated):
    (ada,) = seated("Ada")
    refused(Visitor(ada.code), "add", 403, "Join the room first.", names="Cy, Di")


def test_the_host_sets_the_order_and_later_arrivals_sit_last(seated):
    ada, *_ = seated("Ada", "Bo", "Cy")
    ada.does("seating", seat=[seat("Cy"), seat("Ada")])
    Visitor(ada.code).join("Di")
    assert players(ada) == ["Cy", "Ada", "Bo", "Di"]


@pytest.mark.parametrize(
    ("arrow", "name", "order"),
    [("up", "C", "ACB"), ("down", "A", "BAC"), ("up", "A", "ABC"), ("down", "C", "ABC")],
)
def test_an_arrow_moves_one_seat_and_leads_back_to_the_sheet(seated, arrow, name, order):
    host, *_ = seated(*"ABC")
    reply = host.does("seating", seat=[*map(seat, "ABC")], **{arrow: seat(name)})
    assert (players(host), reply.url) == (list(order), f"{host.url}?panel=room-seating")


def test_the_order_does_not_change_whose_device_it_is(seated):
    (ada,) = seated("Ada")
    ada.join("Kid").does("seating", seat=[seat("Kid"), seat("Ada")])
    ada.does("start")
    assert own_results(ada) == ["Ada"]


def test_a_chosen_seat_starts_with_no_roll_off_while_it_plays(seated):
    ada, bo, _ = seated("Ada", "Bo", "Cy")
    ada.does("seating", starter=seat("Bo"))
    assert "Bo goes first." in sees(bo)
    ada.does("start")
    assert (players(ada), room_of(ada).game.roll_off) == (["Bo", "Cy", "Ada"], [])
    bo.does("sit-out", seat=seat("Bo"), out="on")
    ada.does("end")
    ada.does("start")
    assert room_of(ada).game.roll_off


def test_a_roll_off_in_a_new_order_still_follows_from_the_seed(seated):
    ada, *_ = seated("Ada", "Bo", "Cy")
    ada.does("seating", seat=[*map(seat, ["Cy", "Bo", "Ada"])])
    ada.does("start")
    ada.does("end")
    ada.does("seating", seat=[*map(seat, ["Ada", "Bo", "Cy"])])
    record = as_record(ada.client.get(ada.state()["game"][:-1] + ".json").json())
    assert record.has_roll_off
    assert " ".join(record.players) in "Cy Bo Ada Cy Bo"


def test_an_options_form_opened_earlier_leaves_the_choice_of_starter(seated):
    ada, _ = seated("Ada", "Bo")
    path, fields = next(post for post in Controls(ada.page()).posts() if "options" in post[0])
    ada.does("seating", starter="random")
    assert ada.client.post(path, fields).status_code == 302
    assert room_of(ada).random_start


def test_an_order_with_an_unknown_or_a_repeated_seat_is_refused(seated):
    ada, bo, _ = seated("Ada", "Bo", "Cy")
    seated("Eve")
    refused(ada, "seating", 400, "twice", seat=[seat("Bo"), seat("Ada"), seat("Bo")])
    refused(ada, "seating", 400, "Say which seat", seat=[seat("Bo"), 10**30])
    for unknown in (999, seat("Eve")):
        refused(ada, "seating", 400, "not of this room", seat=[seat("Bo"), unknown])
    order = [seat(name) for name in ("Cy", "Bo", "Ada")]
    bo.does("leave", seat=seat("Bo"))  # after the page was drawn
    ada.does("seating", seat=order)
    assert players(ada) == ["Cy", "Ada"]


def test_with_real_dice_the_server_does_not_roll_off(seated, script):
    ada, _ = seated("Ada", "Bo", real_dice="on")
    script.will_roll("16")
    ada.does("start")
    assert (players(ada), room_of(ada).game.roll_off) == (["Ada", "Bo"], [])


def test_a_host_keeps_score_without_playing_and_wins_nothing_by_it(seated):
    (ada,) = seated("Ada", preset="tavern", keep_score="on")
    refused(ada, "start", 409, "Add the players before")
    ada.does("add", names="Gran, Kit")
    ada.does("start")
    assert "is sitting out" not in sees(ada)
    state = ada.move("enter", points=4000, sure=4000)
    assert (state["players"], state["winner"]) == (["Gran", "Kit"], 0)
    assert "Gran won" in sees(ada, "/games/")
    assert "Gran won" not in sees(ada, "/games/?result=won")
    assert statistics_of(person_id(ada)).games == 0
    ada.does("sit-out", seat=seat("Ada"))
    ada.does("start")
    assert ada.move("enter", points=4000, sure=4000)["winner"] == 0
    assert statistics_of(person_id(ada)).results.wins == 1
