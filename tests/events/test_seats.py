"""The promises about seats, where a seat is a place in an event."""

import pytest

from games.models import Holder, Person, SeatClaim
from games.people.services import departures
from tests.book.keeping import JSON
from tests.events.running import AtEvent, entrant, hand_in, play_out
from tests.support import bank, games_of, nothing_changes, person_id, refused, sees
from tests.visitor import Visitor


@pytest.fixture
def club():
    """Olga runs one table with real dice: Ada and Bo on their phones, and Gran, whom she typed."""
    olga = AtEvent().organise(real_dice="on", preset="tavern")
    ada, bo = (AtEvent(olga.code).join(name) for name in ("Ada", "Bo"))
    olga.does("add", names="Gran")
    olga.does("draw")
    return olga, ada, bo


def finish(visitor):
    return play_out(visitor.tables()[0], lambda name: 4000 * (name == "Gran"))


def test_each_phone_is_told_its_table_round_after_round(club):
    olga, ada, _bo = club
    table = ada.table_of("Ada")
    assert "Round 1 Table 1, with" in sees(ada) and table.url in ada.page().text
    path = finish(ada)["game"]
    olga.does("draw")
    assert ada.table_of("Ada").url in table.page().text
    assert "Club night" in sees(ada, "/games/") and ada.url in ada.client.get(path).text
    assert ada.url not in Visitor().client.get(path).text
    assert [entry.room.code for entry in ada.client.get("/").context["my_rooms"].in_sight] == [
        ada.code
    ]


def test_with_the_sites_dice_each_moves_only_for_themselves(script):
    olga = AtEvent().organise(preset="tavern")
    phones = {name: AtEvent(olga.code).join(name) for name in ("Ada", "Bo")}
    olga.does("join", name="Olga")
    script.first_seat_starts(3)
    olga.does("draw")
    first, *others = (table := olga.table_of("Olga")).state()["players"]
    phones["Olga"] = olga
    for name in others:
        refused(phones[name].at(table.url), "move", 403, "not yours", do="roll")
    assert bank(script, phones[first].at(table.url))["scores"] == [1000, 0, 0]
    assert hand_in(table, lambda _name: 0, sure="on").status_code == 403


def test_the_link_and_a_tables_path_open_a_door_and_no_more(club):
    olga, ada, _bo = club
    mal = AtEvent(olga.code).join("Mal")
    table = mal.table_of("Ada")
    refused(table, "move", 403, "Join the room first", do="enter", points=100)
    refused(AtEvent(olga.code), "join", 409, "already called Ada", name="ada")
    for visitor in (table, ada.table_of("Ada"), olga.table_of("Ada"), olga.hall):
        for action in ("join", "start", "add", "bot", "teams", "import", "options"):
            with nothing_changes():
                assert visitor.post(action, name="Mal", names="Mal").status_code == 403
    assert olga.hall.page().url == olga.url
    friends = Visitor().create_room("Cy")
    assert friends.client.post(f"/e/{friends.code}/draw/").status_code == 404


def test_a_typed_entrant_is_given_their_place_with_its_games_and_that_can_be_undone(club):
    olga, _ada, _bo = club
    finish(olga)
    olga.does("draw")
    asked = olga.client.post(f"{olga.hall.url}seat-link/", {"seat": entrant("Gran")}, headers=JSON)
    gran = AtEvent(olga.code)
    assert gran.client.post(asked.json()["link"]).url == olga.url
    assert len(games_of(gran)) == 2 and "Gran won" in sees(gran, "/games/?result=won")
    gran.table_of("Gran").move("enter", points=0)
    olga.hall.does("veto", holder=Holder.objects.get(seat=entrant("Gran")).pk)
    assert games_of(gran) == [] and len(games_of(olga)) == 2
    refused(gran.table_of("Gran"), "move", 403, "Join the room first", do="enter", points=0)


def test_a_lost_cookie_comes_back_by_a_helpers_word_and_takes_nothing(club):
    olga, ada, bo = club
    finish(olga)
    again = AtEvent(olga.code)
    again.hall.does("i-am", seat=entrant("Ada"))
    answer = {"claim": SeatClaim.objects.get().pk, "yes": "on"}
    refused(bo.hall, "answer", 403, "Only a host", **answer)
    olga.hall.does("appoint", seat=entrant("Bo"), host="on")
    assert "Is this Ada?" in sees(bo)
    bo.hall.does("answer", **answer)
    assert len(games_of(again)) == len(games_of(ada)) == 1 and "Bo gave Ada’s seat" in sees(ada)
    ada.hall.does("veto", holder=Holder.objects.filter(seat=entrant("Ada")).latest("pk").pk)
    assert (len(games_of(again)), len(games_of(ada))) == (0, 1)


def test_a_helper_keeps_any_tables_score_until_they_are_one_no_longer(club):
    olga, *_others = club
    hal = AtEvent(olga.code).join("Hal")
    olga.hall.does("appoint", seat=entrant("Hal"), host="on")
    hal.table_of("Ada").move("enter", points=100)
    olga.hall.does("appoint", seat=entrant("Hal"))
    refused(hal.table_of("Ada"), "move", 403, "Join the room first", do="undo")
    assert games_of(hal) == []


def test_a_leaver_keeps_their_points_and_their_table_plays_on(club):
    olga, ada, _bo = club
    table = olga.table_of("Ada")
    for _turn in range(3):
        table.move("enter", points=500)
    ada.hall.does("leave", seat=entrant("Ada"))
    finish(olga)
    assert ("Ada", 500) in [one[1:3] for one in olga.ranking()] and len(games_of(ada)) == 1
    olga.does("draw")
    assert sorted(olga.state()["tables"][0]["players"]) == ["Bo", "Gran"]
    ada.join("Ada")
    assert [name for _rank, name, *_rest in olga.ranking()].count("Ada") == 1


def test_whoever_deletes_their_data_is_anonymous_and_the_results_stay():
    olga = AtEvent().organise(real_dice="on", table_size=2)
    ada = AtEvent(olga.code).join("Ada")
    olga.does("add", names="Bo, Cy, Di")
    olga.does("draw")
    for table in olga.tables():
        hand_in(table, lambda name: ord(name[0]))
    AtEvent(olga.code).join("Eve")
    for visitor in (ada, olga):
        departures.delete(person=Person.objects.get(pk=person_id(visitor)))
    stranger = AtEvent(olga.code)
    assert [one[1:3] for one in stranger.ranking()][:4] == [
        ("Di", 68),
        ("Cy", 67),
        ("Bo", 66),
        ("Former player", 65),
    ]
    assert "Ada" not in str(stranger.state())


def test_a_merge_brings_the_place_and_the_games(club):
    olga, ada, _bo = club
    finish(olga)
    olga.does("draw")
    laptop = AtEvent(olga.code)
    laptop.client = Visitor().create_room("Ada").client
    guest, person = (Person.objects.get(pk=person_id(one)) for one in (ada, laptop))
    departures.merge(guest=guest, person=person)
    assert len(games_of(laptop)) == 2 and "Table 1, with" in sees(laptop)
    laptop.table_of("Ada").move("enter", points=0)
