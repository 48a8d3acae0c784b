"""Coming to a seat on a witness's word: "I am Bo", a seat's link, and overruling either."""

import pytest

from games.history.selectors.statistics import statistics_of
from games.models import Holder, SeatClaim, SeatLink
from tests.support import (
    Page,
    bank,
    device_link,
    farkle,
    games_of,
    let_in,
    nothing_changes,
    person_id,
    play_out,
    refused,
    reply_lost,
    room_of,
    seat,
    seat_link,
    sees,
    start,
    wait,
)
from tests.visitor import Visitor

DAY = 24 * 3600


@pytest.fixture
def family(seated, script):
    """Ann's room, where she and Bo have finished a game."""
    ann, bo = seated("Ann", "Bo", preset="tavern")
    play_out(script, ann, bo)
    return ann, bo


@pytest.fixture
def scorekeeper(seated):
    """Eve has only kept the score of one game, which Gran won against Mum."""
    (eve,) = seated("Eve", preset="tavern", keep_score="on")
    eve.does("add", names="Mum, Gran")
    eve.does("start")
    eve.move("enter", points="500")
    eve.move("enter", points="4000", sure="4000")
    return eve


def asks(code, name):
    visitor = Visitor(code)
    visitor.does("i-am", seat=seat(name))
    return visitor


def latest(model):
    return model.objects.latest("pk").pk


def wins(visitor):
    return statistics_of(person_id(visitor)).results.won


# A stranger


def test_waiting_and_playing_alone_give_a_stranger_nothing(family, script):
    ann, _ = family
    script.advance(400 * DAY)
    mal = Visitor(ann.code).join("Mal")
    mal.does("start")
    bank(script, mal, "111111", "111111")
    second = Visitor(ann.code).join("Ann")
    refused(mal, "answer", 403, "Only a host, or", claim=latest(SeatClaim), yes="on")
    refused(mal, "seat-link", 403, "Only a host, or", seat=seat("Ann"))
    assert (games_of(second), games_of(mal), games_of(ann)) == ([], [["Mal"]], [["Ann", "Bo"]])
    assert room_of(ann).owner_id == person_id(ann)


def test_nobody_is_their_own_witness_in_a_locked_room(scorekeeper, script):
    scorekeeper.does("lock", locked="on")
    scorekeeper.does("say", text="Our secret")
    script.advance(DAY)
    mal = Visitor(scorekeeper.code).join("Eve")
    assert "Nobody else here can confirm it" in sees(mal)
    refused(mal, "answer", 403, "Only a host, or", claim=latest(SeatClaim), yes="on")
    scorekeeper.does("answer", claim=latest(SeatClaim))
    assert "You were not given Eve’s seat." in sees(mal) and "Our secret" not in sees(mal)
    assert (mal.state()["you"], games_of(mal)) == ([], [])


def test_a_stranger_cannot_bring_back_a_typed_name_with_its_past(scorekeeper):
    gran = seat("Gran")
    scorekeeper.does("leave", seat=gran)
    Visitor(scorekeeper.code).join("Mal").join("Gran").does("leave", seat=seat("Gran"))
    scorekeeper.join("Gran")
    assert gran in [one["id"] for one in scorekeeper.state()["seats"]] and seat("Gran") != gran


# "I am Bo"


def test_the_invitation_lists_the_names_and_one_tap_gives_the_seat_in_mid_game(family, script):
    ann, _ = family
    start(script, ann)
    bank(script, ann)
    assert "I am Ann I am Bo" in sees(Visitor(ann.code))
    new_phone = asks(ann.code, "Bo")
    [mine], [theirs] = (
        [
            attrs["aria-label"]
            for _, attrs in Page(one.page()).elements
            if attrs.get("class") == "dice"
        ][:1]
        for one in (new_phone, ann)
    )
    assert mine == theirs and "Is this Bo?" in sees(ann)
    ann.does("answer", claim=latest(SeatClaim), yes="on")
    assert bank(script, new_phone)["scores"] == [1000, 1000]
    assert "Ann confirmed that a new device is Bo’s." in sees(ann)


def test_this_rooms_games_come_with_it_and_no_others(family, script):
    ann, bo = family
    play_out(script, bo.create_room("Robert", preset="tavern"))
    new_phone = let_in(ann, "Bo")
    assert (games_of(new_phone), wins(new_phone)) == ([["Ann", "Bo"]], [True])
    assert len(games_of(bo)) == 2


def test_a_typed_name_gets_its_games_while_its_typist_is_in_the_room(scorekeeper):
    mum = Visitor(scorekeeper.code).join("Mum")
    scorekeeper.does("answer", claim=latest(SeatClaim), yes="on")
    assert (games_of(mum), wins(mum)) == ([["Mum", "Gran"]], [False])
    assert scorekeeper.state()["you"] == [0, 1]
    refused(scorekeeper, "rename", 403, "not your seat", seat=seat("Mum"), name="Mother")
    refused(mum, "lock", 403, "Only the host")


def test_a_scorekeeper_who_comes_back_has_the_pad_and_nobodys_results(scorekeeper):
    gran = let_in(scorekeeper, "Gran")
    scorekeeper.does("appoint", seat=seat("Gran"), host="on")
    new_phone = let_in(gran, "Eve")
    assert (games_of(new_phone), wins(new_phone)) == ([["Mum", "Gran"]], [])
    assert new_phone.state()["you"] == [0, 1]


def test_a_regular_confirms_the_host_who_hosts_again_and_the_owner_can_overrule(family):
    ann, bo = family
    new_phone = let_in(bo, "Ann")
    new_phone.does("lock", locked="on")
    refused(new_phone, "hand-over", 403, "owner", seat=seat("Bo"))
    refused(new_phone, "remove", 403, "Only Ann", seat=seat("Ann"))
    ann.does("veto", holder=latest(Holder))
    refused(new_phone, "lock", 403, "Only the host")


def test_a_request_waits_two_weeks_on_the_witnesses_front_page(family, script):
    ann, bo = family
    asks(ann.code, "Bo")
    cy = Visitor(ann.code).join("Cy")
    script.advance(14 * DAY - 1)
    assert ["Is this Bo?" in sees(one, "/") for one in (ann, bo, cy)] == [True, True, False]
    script.advance(1)
    assert "Is this Bo?" not in sees(ann)
    with nothing_changes():
        ann.does("answer", claim=latest(SeatClaim), yes="on")


def test_others_cannot_push_a_request_out(family):
    ann, _ = family
    first, *_ = (asks(ann.code, "Bo") for _ in range(3))
    refused(Visitor(ann.code), "i-am", 409, "Several devices", seat=seat("Bo"))
    with nothing_changes():
        first.does("i-am", seat=seat("Bo"))
    first.does("never-mind")
    asks(ann.code, "Bo")


def test_a_new_invite_link_ends_the_requests_that_came_by_the_old(family):
    asks(family[0].code, "Bo")
    family[0].does("new-link")
    assert not SeatClaim.objects.exists()


def test_the_name_of_someone_who_is_at_the_table_is_taken_for_a_namesake(family):
    refused(Visitor(family[0].code), "join", 409, "tap “I am Bo”", name="bo")


def test_a_seat_taken_by_mistake_makes_way_unless_it_has_played(family, script):
    ann, bo = family
    again = Visitor(ann.code).join("Bo again").join("Kit")
    again.does("i-am", seat=seat("Bo"))
    ann.does("answer", claim=latest(SeatClaim), yes="on")
    assert [one["name"] for one in ann.state()["seats"]] == ["Ann", "Bo", "Kit"]
    start(script, ann, 3)
    assert again.state()["you"] == [1, 2]
    refused(bo, "i-am", 409, "This device is Bo in this room", seat=seat("Ann"))


def test_someone_who_was_removed_gets_no_other_seat(family):
    ann, bo = family
    link = seat_link(ann.join("Kit"), "Kit")
    ann.does("remove", seat=seat("Bo"))
    refused(bo, "i-am", 403, "removed you", seat=seat("Kit"))
    assert bo.client.post(link).status_code == 403


# A seat's link


def test_gran_is_given_her_seat_and_the_scorekeeper_still_enters_her_turns(scorekeeper):
    assert "Give Gran their seat" in sees(scorekeeper)
    assert "Have Gran scan this" in Page(scorekeeper.post("seat-link", seat=seat("Gran"))).text
    gran = Visitor(scorekeeper.code)
    assert gran.client.post(seat_link(scorekeeper, "Gran")).url == scorekeeper.url
    assert (games_of(gran), wins(gran), wins(scorekeeper)) == ([["Mum", "Gran"]], [True], [])
    assert "has a new device" not in sees(scorekeeper, "/")  # She gave it herself.
    scorekeeper.does("start")
    scorekeeper.move("enter", points="0")
    scorekeeper.move("enter", points="4000", sure="4000")
    assert wins(gran) == [True, True]


def test_showing_previewing_and_a_lost_reply_spend_nothing(scorekeeper):
    link, shown_again = seat_link(scorekeeper, "Gran"), seat_link(scorekeeper, "Gran")
    assert link.split("/")[2] not in str(list(SeatLink.objects.values()))
    gran, preview = Visitor(scorekeeper.code), Visitor(scorekeeper.code)
    with nothing_changes():
        for visitor in (preview, gran):
            assert "Are you Gran?" in sees(visitor, link)
            assert scorekeeper.code not in visitor.client.get(link).text
    with reply_lost(gran):
        gran.client.post(link)
    assert gran.client.post(link).url == gran.client.get(link).url == scorekeeper.url
    assert gran.state()["you"] == [1]
    with nothing_changes():
        assert [preview.client.post(one).status_code for one in (link, shown_again)] == [404, 404]


def test_the_witness_who_opens_it_is_told_so_and_spends_nothing(scorekeeper):
    link = seat_link(scorekeeper, "Gran")
    assert "This device is Eve in this room." in sees(scorekeeper, link)
    with nothing_changes():
        assert scorekeeper.client.post(link).status_code == 403
    assert Visitor().client.post(link).status_code == 302


@pytest.mark.parametrize("how", ["time", "removal", "leaving", "a new key"])
def test_it_ends_with_its_time_its_witness_or_its_seat(family, script, how):
    ann, bo = family
    ann.join("Kit")
    link = seat_link(bo, "Kit")
    script.advance(30 * DAY - 1)
    assert Visitor().client.get(link).status_code == 200
    if how == "time":
        script.advance(1)
    elif how == "removal":
        ann.does("remove", seat=seat("Bo"))
    elif how == "leaving":
        ann.does("leave", seat=seat("Kit"))
    else:
        bo.me("key"), bo.me("key")
    assert Visitor().client.post(link).status_code == 404


# Overruling


def test_the_earlier_browser_keeps_all_is_told_and_can_undo_it_at_any_time(family, script):
    ann, bo = family
    mal = let_in(ann, "Bo")
    assert (bo.state()["you"], games_of(bo)) == ([1], [["Ann", "Bo"]])
    assert "Bo has a new device" in sees(bo, "/")
    assert "Ann gave Bo’s seat and its games to another device too." in sees(bo)
    play_out(script, ann, mal)
    mal.does("lend", seat=seat("Bo"), to=seat("Ann"))
    bo.does("accept", holder=(holder := latest(Holder)))
    assert "Bo has a new device" not in sees(bo, "/")
    script.advance(100 * DAY)
    with nothing_changes():
        for other in (ann, mal):
            other.does("veto", holder=holder)
        mal.does("veto", holder=holder - 1)
    bo.does("veto", holder=holder)
    assert (mal.state()["you"], len(games_of(mal))) == ([], 1)  # the one that it played
    assert (ann.state()["you"], bo.state()["you"], len(games_of(bo))) == ([0], [1], 2)


def test_undoing_it_also_undoes_the_hosts_and_devices_that_the_newcomer_brought(family):
    ann, bo = family
    zed, mal = Visitor(ann.code).join("Zed"), let_in(bo, "Ann")
    first = latest(Holder)
    mal.does("appoint", seat=seat("Zed"), host="on")
    ann.does("appoint", seat=seat("Bo"), host="on")
    second = let_in(mal, "Ann")
    ann.does("veto", holder=first)
    for browser in (mal, second, zed):
        refused(browser, "lock", 403, "Only the host")
    assert games_of(second) == []
    bo.does("lock", locked="on")


def test_the_newcomer_cannot_take_the_seat_out_of_the_room(family):
    ann, bo = family
    let_in(ann, "Bo").does("leave", seat=seat("Bo"))
    bo.does("say", text="Still here")


def test_a_typist_can_undo_it_for_a_week_whatever_the_newcomer_does(scorekeeper, script):
    mal, gran = let_in(scorekeeper, "Mum"), let_in(scorekeeper, "Gran")
    mal.does("end-loan", seat=seat("Mum"))
    scorekeeper.does("veto", holder=latest(Holder) - 1)
    assert (games_of(mal), scorekeeper.state()["you"]) == ([], [0, 1])
    script.advance(7 * DAY)
    for action in ("veto", "shut-out"):
        refused(scorekeeper, action, 409, "more than a week ago", holder=latest(Holder))
    assert games_of(gran) == [["Mum", "Gran"]]


def test_a_host_corrects_a_mistake_where_the_earlier_browser_is_lost(family):
    ann, bo = family
    mal = let_in(ann, "Bo")
    assert "That was a mistake" in sees(ann)
    refused(mal, "shut-out", 403, "Only the host", holder=latest(Holder))
    refused(ann, "shut-out", 409, "theirs", holder=latest(Holder) - 1)
    ann.does("shut-out", holder=latest(Holder))
    assert (mal.state()["you"], bo.state()["you"]) == ([], [1])


def test_a_bot_steps_aside_for_the_newcomer_who_is_not_idle(playing, script):
    ann, _bo = playing("Ann", "Bo")
    wait(script, 100, ann)
    ann.does("stand-in", seat=seat("Bo"))
    new_phone = let_in(ann, "Bo")
    farkle(script, ann)
    assert bank(script, new_phone)["scores"] == [0, 1000]


def test_merging_the_two_browsers_leaves_one_hold_and_each_game_once(family):
    ann, bo = family
    new_phone = let_in(ann, "Bo")
    new_phone.client.post(device_link(bo))
    new_phone.me("merge")
    assert (games_of(new_phone), Holder.objects.count()) == ([["Ann", "Bo"]], 2)
    assert "another device too" not in sees(bo)
