import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Notice, Subscription
from games.rooms.services import visits
from games.table.services import play
from tests.notices.fixtures import *  # noqa: F403
from tests.notices.fixtures import HOUR, heard
from tests.support import (
    bank,
    device_link,
    farkle,
    let_in,
    person_id,
    play_out,
    room_of,
    seat,
    sees,
    set_account,
    sign_in,
    start,
    win,
)
from tests.visitor import Visitor

TURN = ["It is your turn. Ada banked 1,000."]


def test_a_notice_names_its_room_and_is_worded_for_its_reader(trio, subscribe, script, settings):
    ada, bo, _cy, phone = trio
    german = subscribe(bo, **{"Accept-Language": "de"})
    bank(script, ada)
    settings.PUBLIC_URL = "https://dice.example.com"
    assert heard(german) == ["Du bist dran. Ada sicherte 1.000."]
    (message,), (post,) = phone.messages, phone.posts
    assert message == {
        "title": "10,000 with Ada, Cy",
        "body": TURN[0],
        "url": f"https://dice.example.com{ada.url}",
        "tag": f"room{room_of(ada).pk:08x}",
    }
    assert (post["sub"], post["TTL"]) == ("https://dice.example.com", str(7 * 24 * HOUR))


def test_notices_the_offline_page_and_the_manifest_follow_the_browsers_language(
    trio, script, settings
):
    settings.LANGUAGES = [("en", "English"), ("de", "Deutsch")]
    ada, bo, _cy, phone = trio
    worker, german = bo.client.get("/sw.js").text, {"Accept-Language": "de"}
    assert bo.client.get("/sw.js", headers=german).text != worker  # so it fetches its page again
    assert bo.client.get("/manifest.webmanifest", headers=german).json()["short_name"] == "10.000"
    bank(script, ada)
    assert "1.000" in heard(phone)[0]


def test_a_live_room_tells_of_its_start_turns_and_result(seated, subscribe, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    adas, bos = subscribe(ada), subscribe(bo)
    script.advance(HOUR)
    start(script, ada)
    assert heard(bos) == ["The game has started."]
    bank(script, ada)
    assert heard(bos) == TURN
    script.advance(HOUR)
    win(script, bo)
    assert (heard(adas), heard(bos)) == (["Bo wins, with 8,000."], [])


def test_a_shared_device_is_told_whose_turn_it_is(seated, subscribe, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    phone = subscribe(bo.join("<Cy>"))
    start(script, ada, 3)
    bank(script, ada)
    bank(script, bo, "555234", "555")
    script.advance(600)
    assert heard(phone) == ["It is <Cy>’s turn. Bo banked 500."]


def test_someone_who_was_dealt_in_again_is_one_player(trio, subscribe, script):
    ada, bo, cy, phone = trio
    adas = subscribe(ada)
    bo.does("leave", seat=seat("Bo"))
    bo.join("Bo")
    ada.does("seat", seat=seat("Bo"))
    bank(script, ada)
    bank(script, cy)
    script.advance(HOUR)
    assert heard(phone) == ["It is your turn. Cy banked 1,000."]
    win(script, bo)
    script.advance(HOUR)
    assert heard(phone) == ["You win, with 8,000!"]
    assert adas.messages[-1]["title"] == "10,000 with Bo, Cy"


@pytest.mark.parametrize(
    ("then", "told"), [("stays", []), ("rolls", []), ("leaves", TURN), ("hides", TURN)]
)
def test_nobody_is_told_while_they_look(trio, script, then, told):
    ada, bo, _cy, phone = trio
    room, who = room_of(bo), person_id(bo)
    visit = visits.connect(room=room, who=who)
    bank(script, ada)
    assert heard(phone) == []
    script.advance(1)
    if then == "rolls":
        script.will_roll("111234")
        bo.move("roll")
    if then == "hides":
        visits.set_hidden(room_id=room.pk, who=who, visit_id=visit, hidden=True)
    script.advance(200)
    if then in ("stays", "hides"):
        visits.renew([visit])
    assert heard(phone) == told
    assert not Notice.objects.exists()


def test_only_the_latest_of_a_room_is_sent_and_only_if_still_true(trio, script):
    ada, _bo, cy, phone = trio
    bank(script, ada)
    cy.does("nudge")
    assert heard(phone) == ["It is your turn. Cy nudged you."]
    script.advance(72 * HOUR)
    cy.does("nudge")
    ada.move("skip")
    assert heard(phone) == ["Your turn ran out, and play has gone on."]


def test_a_room_can_be_muted_and_a_device_turned_off(trio, subscribe, script):
    ada, bo, cy, phone = trio
    tablet = Visitor(bo.code)
    tablet.client.post(device_link(bo))
    tablets = subscribe(tablet)
    bank(script, ada)
    bo.does("mute", muted="on")
    script.advance(HOUR)
    assert heard(phone) + heard(tablets) == []
    bo.does("mute")
    bo.me("notices/off")
    script.advance(HOUR)
    cy.does("nudge")
    assert (heard(phone), len(heard(tablets))) == ([], 1)


@pytest.mark.parametrize("how", ["sign-out", "delete", "removal", "password"])
def test_notices_end_with_the_right_to_the_seat(trio, script, how):
    ada, bo, _cy, phone = trio
    bank(script, ada)
    if how == "removal":
        ada.does("remove", seat=seat("Bo"))
    elif how == "password":
        set_account(bo, "bo")
        sign_in(laptop := Visitor(), "bo")
        set_account(laptop, "bo", "another long one", current_password="six of a kind")
    else:
        bo.me(how)
    ada.does("end")
    assert heard(phone) == []
    assert Subscription.objects.exists() == (how == "removal")


@pytest.mark.parametrize("then", ["merge", "sign-out"])
def test_a_guests_notices_rest_while_their_device_is_someone_else(trio, script, then):
    ada, bo, cy, phone = trio
    set_account(Visitor().create_room("Di"), "di")
    sign_in(bo, "di")
    bank(script, ada)
    assert heard(phone) == []
    bo.client.get("/me/")
    bo.me(then)
    cy.does("nudge")
    assert heard(phone) == ["It is your turn. Cy nudged you."]


def test_a_merge_brings_notices_to_the_games_of_the_account(playing, subscribe, script):
    ada, bo = playing("Ada", "Bo", preset="tavern")
    set_account(bo, "bo")
    phone = subscribe(guest := Visitor().create_room("Guest"))
    sign_in(guest, "bo")
    guest.me("merge")
    script.advance(HOUR)
    bank(script, ada)
    assert heard(phone) == TURN


def test_a_move_asks_about_notices_only_at_a_turns_end_where_someone_has_them(
    playing, subscribe, script
):
    ada, bo = playing("Ada", "Bo", preset="tavern")

    def queries(visitor, do, keep=()):
        move = {"code": ada.code, "who": person_id(visitor), "version": room_of(ada).version}
        with CaptureQueriesContext(connection) as made:
            play.make_move(**move, do=do, keep=keep)
        return sum("subscription" in query["sql"] for query in made)

    script.will_roll("111234", "111234")
    assert (queries(ada, "roll"), queries(ada, "bank", (1,))) == (0, 0)
    subscribe(ada)
    assert queries(bo, "roll") == 0
    assert queries(bo, "bank", (1,)) > 0


def test_the_offer_is_made_where_it_helps_until_it_is_answered(seated, subscribe, settings):
    def is_offered(visitor):
        return "No, thanks" in sees(visitor)

    ada, bo = seated("Ada", "Bo", pace="unhurried")
    (live,) = seated("Cy")
    assert not is_offered(ada)
    assert "only at an address that begins with https" in sees(ada, "/me/notices/")
    settings.PUBLIC_URL = "https://testserver"
    assert is_offered(ada) and not is_offered(live) and not is_offered(Visitor(ada.code))
    assert "notices/upkeep.js" not in ada.page().text
    subscribe(ada)
    assert "notices/upkeep.js" in ada.page().text
    assert bo.me("notices/off", query_params={"room": bo.code}).url == bo.url
    assert not is_offered(ada) and not is_offered(bo)


def test_the_days_challenge_sends_none(seated, subscribe):
    (ada,) = seated("Ada")
    subscribe(ada)
    attempt = ada.client.post("/daily/").url
    assert "Notices" not in sees(ada, attempt)
    assert not Notice.objects.exists()


def test_a_borrower_is_told_of_the_turn_and_a_typist_only_until_the_name_has_its_person(
    seated, subscribe, script
):
    ada, bo = seated("Ada", "Bo", pace="unhurried", preset="tavern")
    gran = let_in(ada.join("Gran"), "Gran")
    phones = [subscribe(visitor) for visitor in (ada, bo, gran)]
    start(script, ada, 3)
    gran.does("lend", seat=seat("Gran"), to=seat("Bo"))
    farkle(script, ada)
    script.advance(HOUR)
    [heard(phone) for phone in phones]
    farkle(script, bo)
    script.advance(HOUR)
    turns = ["It is Gran’s turn. Bo farkled.", "It is your turn. Bo farkled."]
    assert [heard(phone) for phone in phones] == [[], turns[:1], turns[1:]]


def test_witnesses_who_are_not_looking_are_asked_by_notice(seated, subscribe, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    play_out(script, ada, bo)
    cy = Visitor(ada.code).join("Cy")
    phones = [subscribe(visitor) for visitor in (ada, bo, cy)]
    script.advance(HOUR)
    bo.page()
    Visitor(ada.code).does("i-am", seat=seat("Cy"))
    question = "Is this Cy? A new device asks for that seat."
    assert [heard(phone) for phone in phones] == [[question], [], []]


def test_a_request_that_has_been_answered_is_not_sent(seated, subscribe, script):
    ada, _bo = seated("Ada", "Bo")
    phone = subscribe(ada)
    let_in(ada, "Bo")
    script.advance(HOUR)
    assert heard(phone) == []


def test_someone_is_told_that_their_turn_ran_out_and_that_a_bot_plays_for_them(
    playing, subscribe, script
):
    ada, bo = playing("Ada", "Bo", pace="unhurried", preset="tavern", turn_limit=1)
    bank(script, ada)
    phone = subscribe(bo)
    script.advance(24 * HOUR)
    play.time_out(code=ada.code, version=room_of(ada).version)
    assert heard(phone) == ["Your turn ran out, and play has gone on."]
    ada.does("stand-in", seat=seat("Bo"))
    assert heard(phone) == ["A bot plays for you until you are back."]
    assert "Time ran out for Bo" in (text := sees(bo)) and "A bot plays for Bo" in text


def test_a_nudge_that_reaches_no_phone_says_so(trio, script):
    ada, _, cy, _ = trio
    cy.does("nudge")
    assert "Cy nudged Ada, but it reached no phone." in sees(cy)
    bank(script, ada)
    cy.does("nudge")
    assert "Cy nudged Bo." in sees(cy)
