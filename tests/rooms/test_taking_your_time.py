"""A room whose game goes on over days."""

import re
from itertools import cycle
from types import SimpleNamespace

import pytest
from django.utils.html import strip_tags

from games import clock
from games.access.presence import presence_in
from games.models import Game, Room, Turn, Visit
from games.rooms.services import looks, visits
from games.table.selectors import rooms_due
from games.table.services import lapses, play
from games.table.services.bots import bots_turn, think
from games.table.timer import services as timer
from tests.fixtures import NOON
from tests.support import (
    Page,
    bank,
    farkle,
    person_id,
    play_out,
    refused,
    room_of,
    seat,
    sees,
    start,
    win,
)
from tests.visitor import Visitor

HOUR = 3600
DAY = 24 * HOUR
SLOW = {"pace": "unhurried", "preset": "tavern"}


def pace():
    """One round of the pacer. True if it made a move."""
    claimed = [room for room_id in rooms_due(clock.now()) if (room := timer.claim(room_id))]
    for room in claimed:
        if bots_turn(room):
            play.make_bot_move(code=room.code, version=room.version, move=think(room.game))
        else:
            play.time_out(code=room.code, version=room.version)
    return bool(claimed)


def facts(visitor):
    return visitor.client.get(f"{visitor.url}poll.json").json()["presence"]["facts"]


def missed(visitor):
    card = re.search('<section class="card" id="missed">.*?</section>', visitor.page().text, re.S)
    return Page(SimpleNamespace(text=card[0])).text if card else ""


def test_the_pace_is_chosen_with_the_room_or_between_games(seated, script):
    ada, bo = seated("Ada", "Bo", turn_limit=3, **SLOW)
    assert "You have 3 days for each turn." in sees(bo)
    refused(bo, "pace", 403, "Only the host", pace="together")
    refused(ada, "pace", 400, "1, 3 or 7 days", pace="unhurried", turn_limit=2)
    refused(ada, "pace", 400, "“together” or “unhurried”", pace="fast")
    ada.does("options", timer=15)
    start(script, ada)
    game = Game.objects.get()
    assert (game.unhurried, game.turn_limit, game.timer) == (True, 3, 0)
    refused(ada, "pace", 409, "between games", pace="together")
    win(script, ada)
    ada.does("pace", pace="together", turn_limit=3)
    assert (room_of(ada).unhurried, room_of(ada).turn_limit) == (False, 0)


def test_nobody_is_away_and_even_the_host_waits_three_days_to_skip(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy", **SLOW)
    script.advance(5 * DAY)  # Bo's days count from his turn, and not from his last look.
    bank(script, ada)
    script.advance(3 * DAY - 1)
    assert not [fact for fact in facts(ada) if fact.startswith(("away", "skip", "stand-in"))]
    for waiting in (ada, cy):
        refused(waiting, "move", 403, "three days", do="skip")
    refused(ada, "stand-in", 403, "three days", seat=seat("Bo"))
    bo.page()  # Looking is not moving.
    script.advance(1)
    assert f"skip-{seat('Bo')}" in facts(cy)
    assert cy.move("skip")["to_move"] == 2


def test_a_limit_is_the_movers_to_use_unless_their_last_turn_ran_out(playing, script):
    ada, _bo = playing("Ada", "Bo", turn_limit=7, **SLOW)
    bank(script, ada)
    script.advance(7 * DAY - 1)
    assert not [fact for fact in facts(ada) if fact.startswith(("skip", "stand-in"))]
    refused(ada, "move", 403, "has run out", do="skip")
    refused(ada, "stand-in", 403, "has run out", seat=seat("Bo"))
    script.advance(1)
    assert pace()
    assert f"stand-in-{seat('Bo')}" in facts(ada)
    bank(script, ada)
    refused(ada, "move", 403, "has run out", do="skip")
    ada.does("stand-in", seat=seat("Bo"))


def test_a_stand_in_plays_until_its_player_looks(playing, script):
    ada, bo = playing("Ada", "Bo", **SLOW)
    bank(script, ada)
    script.advance(3 * DAY)
    ada.does("stand-in", seat=seat("Bo"))
    visits.apply_presence(room_of(ada).pk)
    assert Game.objects.get().mover.bot
    bo.page()
    assert not Game.objects.get().mover.bot


def test_a_regular_hosts_three_days_after_the_hosts_last_look(seated, script):
    ada, bo = seated("Ada", "Bo", **SLOW | {"preset": "tavern"})
    play_out(script, ada, bo)
    start(script, ada)
    bank(script, ada)
    script.advance(DAY)
    ada.page()
    script.advance(3 * DAY - 1)
    visits.renew([])
    assert not Visit.objects.exists()
    refused(bo, "lock", 403, "Only the host")
    refused(bo, "end", 403, "three days")
    script.advance(1)
    bo.does("lock")


def test_a_lost_cookie_need_not_wait_three_days(playing, script):
    ada, _bo = playing("Ada", "Bo", **SLOW)
    script.advance(HOUR)
    new_phone = Visitor(ada.code).join("Bo")
    assert "Ada can confirm that it is you" in sees(new_phone)
    ada.does("answer", claim=room_of(ada).claims.get().pk, yes="on")
    assert new_phone.state()["you"] == [1]


def test_bots_play_with_nobody_watching_but_not_among_themselves(seated, script):
    (ada,) = seated("Ada", **SLOW)
    ada.does("bot", strength="easy")
    ada.does("bot", strength="easy")
    start(script, ada, 3)
    bank(script, ada)
    script.will_roll("223346", "223346")
    for _ in range(3):
        script.advance(HOUR)
        pace()
    assert ada.state()["to_move"] == 0
    ada.does("resign", seat=seat("Ada"))
    script.advance(HOUR)
    assert not pace()


def test_the_limit_is_for_the_whole_turn_and_then_the_best_keep_is_banked(playing, script):
    ada, bo = playing("Ada", "Bo", turn_limit=1, **SLOW)
    assert "This turn runs out: Jan 2, 12:00 UTC" in sees(bo)
    script.advance(DAY / 2)
    script.will_roll("111234")
    ada.move("roll")
    script.advance(DAY / 2 - 1)
    assert not pace()
    script.advance(1)
    assert pace()
    assert Turn.objects.values_list("by", "points").get() == ("timer", 1000)


def test_a_turn_begun_at_the_last_moment_can_be_finished(playing, script):
    ada, _bo = playing("Ada", "Bo", turn_limit=1, **SLOW)
    script.advance(DAY - 1)
    script.will_roll("111234")
    ada.move("roll")
    script.advance(9 * 60)
    assert not pace()


@pytest.mark.parametrize("returning", [0, 2])
def test_an_abandoned_game_stops_until_a_player_is_back(playing, script, returning):
    players = playing("Ada", "Bo", "Cy", turn_limit=1, **SLOW)
    for _ in range(10):
        script.advance(DAY)
        pace()
    assert Turn.objects.count() == 3
    assert "the game waits here" in sees(Visitor(players[0].code))
    players[returning].page()
    script.advance(DAY)
    assert pace()


def test_one_player_keeps_a_game_going(playing, script):
    ada, _bo = playing("Ada", "Bo", turn_limit=1, **SLOW)
    for _ in range(3):
        bank(script, ada, "123346", "1")
        script.advance(DAY)
        assert pace()


def test_a_restart_keeps_the_limit_unless_it_ran_out_meanwhile(playing, script):
    playing("Ada", "Bo", turn_limit=1, **SLOW)
    script.advance(HOUR)
    lapses.forgive_downtime()
    assert (Game.objects.get().due - NOON).total_seconds() == DAY
    script.advance(2 * DAY)
    lapses.forgive_downtime()
    script.advance(6 * HOUR - 1)
    assert not pace()
    script.advance(1)
    assert pace()


def test_the_mover_is_nudged_once_in_twelve_hours(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy", **SLOW)
    version = ada.state()["version"]
    refused(ada, "nudge", 409, "another person")
    refused(Visitor(ada.code), "nudge", 403, "Join the room")
    bo.does("nudge")
    assert sees(ada, f"{ada.url}?panel=chat").count("Bo nudged Ada") == 1
    script.advance(12 * HOUR - 1)
    assert "Nudge them" not in sees(cy)
    refused(cy, "nudge", 409, "twelve hours")
    script.advance(1)
    assert "Nudge them" in sees(cy)
    cy.does("nudge")
    ada.does("move", do="roll", version=version)


def test_coming_back_shows_the_turns_and_chat_that_were_missed(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy", **SLOW)
    bo.does("say", text="Seen already")
    bank(script, ada)
    script.advance(HOUR)
    bank(script, bo, "555234", "555")
    script.advance(HOUR)
    cy.does("say", text="<b>Morning</b>")
    script.advance(DAY)
    visits.renew([])
    told = "Got it Jan 1, 13:00 UTC Bo banked 500 Jan 1, 14:00 UTC Cy <b>Morning</b>"
    assert missed(ada) == f"Since you last looked {told}"
    assert told in missed(ada)  # A reload loses nothing.
    ada.does("caught-up")
    assert not missed(ada)
    assert "Last turns Jan 1, 13:00 UTC Bo banked 500 Jan 1, 12:00 UTC Ada" in sees(ada)


@pytest.mark.parametrize(
    ("rules", "keeps", "told"),
    [
        ({"third_farkle_cancels": True}, "1" + " -" * 9, "which cancelled a bank of 100"),
        ({"three_farkles_penalty": 50}, "1" + " -" * 9, "a third time, and paid 50"),
        (
            {"bump": "last_bank"},
            "1 - - 5 1 15",
            "Cy bumped Ada back to 100 · Ada bumped Bo back to 0",
        ),
    ],
)
def test_a_missed_turn_is_worded_as_the_table_words_it(seated, script, rules, keeps, told):
    *players, watcher = seated("Ada", "Bo", "Cy", "Di", **SLOW)
    watcher.does("sit-out", seat=seat("Di"), out="on")
    Room.objects.update(rules={"opening": 0} | rules)
    start(script, players[0], 3)
    script.advance(HOUR)
    for player, keep in zip(cycle(players), keeps.split()):
        if keep == "-":
            farkle(script, player)
        else:
            bank(script, player, "152336", keep)
    assert told in missed(watcher)


def test_a_tab_that_is_out_of_sight_misses_things(playing, script):
    ada, bo = playing("Ada", "Bo", **SLOW)
    room, who = room_of(bo), person_id(bo)
    tab = {"room_id": room.pk, "who": who, "visit_id": visits.connect(room=room, who=who)}
    visits.set_hidden(**tab, hidden=True)
    script.advance(20)
    bank(script, ada)
    script.advance(20)
    visits.renew([tab["visit_id"]])
    bo.client.get(bo.url, headers={"Page-Hidden": "1"})
    assert not presence_in(room).attends(who)
    visits.set_hidden(**tab, hidden=False)
    assert "Ada banked 1,000" in missed(bo)
    script.advance(1)
    bank(script, bo)
    assert not missed(bo)


def test_two_pages_that_come_back_at_once_lose_nothing(playing, script, monkeypatch):
    ada, bo = playing("Ada", "Bo", **SLOW)
    script.advance(HOUR)
    bank(script, ada)
    keep_looks = looks.keep_looks

    def overtaken(earlier):
        monkeypatch.setattr(looks, "keep_looks", keep_looks)
        visits.connect(room=room_of(bo), who=person_id(bo))
        keep_looks(earlier)

    monkeypatch.setattr(looks, "keep_looks", overtaken)
    assert "Ada banked 1,000" in missed(bo)


def test_the_games_that_wait_for_me_come_first_and_lead_to_each_other(playing, script, monkeypatch):
    monkeypatch.setattr("games.rooms.selectors.ROOMS_SHOWN", 3)
    ada, urls = Visitor(), []
    for name in ("Oldest", "Older", "Played", "Newest"):
        script.advance(HOUR)
        ada.create_room("Ada", room_name=name, **SLOW)
        Visitor(ada.code).join("Bo")
        start(script, ada)
        if name in ("Played", "Newest"):
            bank(script, ada)
        urls.append(ada.url)
    home = sees(ada, "/")
    assert home.index("Waiting for you Oldest") < home.index("Older") < home.index("Newest")
    assert "It is your turn in 2 other games." in sees(ada)
    for url in urls[:2]:
        assert ("a", {"class": "button small primary", "href": url}) in Page(ada.page()).elements
        ada.code = url.split("/")[2]
        bank(script, ada)
    assert "Next game" not in sees(ada)


def test_two_games_are_told_apart_with_who_won(playing, script):
    ada, bo = playing("Ada", "Bo", **SLOW)
    script.advance(HOUR)
    win(script, ada)
    start(script, ada)
    farkle(script, ada)
    lines = [line.text for line in bo.page().context["page"].meanwhile.missed]
    assert [strip_tags(line) for line in lines] == [
        "Ada banked 8,000",
        "Ada won",
        "A new game started.",
        "Ada farkled",
    ]


def test_what_was_missed_outlasts_a_look_until_it_is_put_away(playing, script):
    ada, _bo, cy = playing("Ada", "Bo", "Cy", **SLOW)
    script.advance(HOUR)
    bank(script, ada)
    for _ in range(3):
        script.advance(DAY)
        visits.renew([])
        assert "Ada banked 1,000" in missed(cy)
    cy.does("caught-up")
    script.advance(DAY)
    assert not missed(cy)


def test_a_stand_ins_turn_is_not_given_as_its_players(playing, script):
    ada, bo = playing("Ada", "Bo", **SLOW)
    script.advance(3 * DAY)
    bo.does("stand-in", seat=seat("Ada"))
    script.will_roll("223346")
    bo.does("hurry")
    assert "Ada farkled · a bot played this turn" in missed(ada)


def test_the_nearest_deadline_comes_first_and_scores_tell_games_apart(script):
    ada, urls = Visitor(), []
    for limit in (0, 7, 1):
        script.advance(HOUR)
        ada.create_room("Ada", turn_limit=limit, **SLOW).join("Kit")
        start(script, ada)
        urls.append(ada.url)
    bank(script, ada)
    waiting = ada.client.get("/").context["my_rooms"].waiting
    assert [entry.room.get_absolute_url() for entry in waiting] == urls[::-1]
    assert "Ada 1,000 · Kit 0" in sees(ada, "/")
