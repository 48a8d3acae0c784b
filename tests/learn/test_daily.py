import hashlib
import hmac
import json
from datetime import date, timedelta

import pytest
from django.core.management import call_command

from games.language.numbers import number
from games.learn.daily.presenters import present_result
from games.live.admission import admit
from games.models import Challenge, Game, Person, Room
from games.people.services import departures
from games.people.services.pruning import prune
from games.rooms.urls import room_urls
from games.rules import dice
from games.rules.record import IllegalRecord, as_record, replay
from games.strategy.advice import advise
from games.table import odds
from games.table.timeline import Timeline
from games.web.refusals import Forbidden
from tests.learn.attempts import begin, finish
from tests.support import (
    Page,
    device_link,
    games_of,
    nothing_changes,
    person_id,
    refused,
    room_of,
    sees,
)
from tests.visitor import Visitor

SEED = "5e" * 32
GAME_PAGES = ["/", "/review.json", "/sheet/", "/moves/", "/moves/1/", "/moves/1/?frame"]
GAME_PAGES += [".json", ".csv"]


@pytest.fixture(autouse=True)
def tenth_of_march(at):
    Challenge.objects.create(day=date(2031, 3, 10), seed=SEED)


def first_rolls(game):
    steps = Timeline(game).steps
    return [step.move.dice for step in steps if not step.before.turn.dice]


def statuses(visitor, game):
    paths = [f"/games/{game.public_id}{page}" for page in GAME_PAGES]
    return {visitor.client.get(path, follow=True).status_code for path in paths}


def person(visitor):
    return Person.objects.get(pk=person_id(visitor))


def test_different_choices_meet_the_same_first_roll_in_every_round():
    timid, bold = finish(begin("Ada")), finish(begin("Bo"), enough=600)
    assert timid.roll_count < bold.roll_count
    assert first_rolls(timid) == first_rolls(bold)
    assert len(set(first_rolls(bold))) == 10


def test_perfect_play_scores_par():
    ada = begin("Ada")
    while game := room_of(ada).playing:
        best = advise(game.state, odds.library().table(game.ruleset)).options[0].move
        ada.move(best.do, best.keep)
    page = sees(ada, "/daily/")
    assert f"Par {number(ada.state()['scores'][0])} Accuracy 100% Streak 1" in page
    assert "level with par" in page


def test_a_second_attempt_is_the_first_on_any_device():
    ada, phone = begin("Ada"), Visitor()
    ada.move("roll")
    phone.client.post(device_link(ada))
    assert begin(visitor=phone).state() == ada.state()
    finish(phone)
    assert begin("Again", ada).state()["over"]
    assert Game.objects.count() == 1
    assert "See your result" in sees(ada)


def test_a_game_alone_ends_with_nobody_beaten():
    finish(ada := begin("Ada"))
    page = Page(reply := ada.page())
    assert '<h1 class="unseen">Daily challenge</h1>' in reply.text
    assert "Finished!" in page.text and "You win" not in page.text and "confetti" not in reply.text
    classes = {one for _tag, attrs in page.elements for one in attrs.get("class", "").split()}
    assert not classes & {"won", "winner"}


def test_a_browser_that_lost_its_cookies_is_told_the_way_back():
    ada = begin("Ada")
    ada.client.cookies.clear()
    assert "go back to the device that began it" in Page(ada.client.get(ada.url)).text


def test_a_name_that_is_too_long_is_refused_and_kept(client):
    with nothing_changes():
        reply = client.post("/daily/", {"name": "x" * 99})
    assert reply.status_code == 400
    assert Page(reply).value("name") == "x" * 99


def test_the_day_is_the_players_own():
    zones = {"Pacific/Kiritimati": 11, "Europe/Paris": 10, "Etc/GMT+12": 10, "../nowhere": 10}
    games = {zone: room_of(begin("Ada", zone=zone)).game for zone in zones}
    assert {zone: game.day.day for zone, game in games.items()} == zones
    assert [game.seed == SEED for game in games.values()] == [False, True, True, True]


def test_an_attempt_outlasts_midnight_and_counts_for_its_own_day(at):
    at("03-10 22:59")
    ada = begin("Ada", zone="Europe/Paris")
    at("03-10 23:00")
    assert "Finish the challenge of March 10" in sees(ada, "/daily/")
    assert finish(ada).day == date(2031, 3, 10)
    assert finish(begin(visitor=ada)).day == date(2031, 3, 11)
    at("03-12 12:00")
    assert "2 days in a row" in sees(ada, "/")
    at("03-13 12:00")
    assert "in a row" not in sees(ada, "/")
    assert "Streak 1" in sees(ada, "/daily/2031-03-10/")


def test_finishing_once_the_seed_is_out_counts_for_nothing(at):
    ada = begin("Ada")
    at("03-11 12:00")
    finish(ada)
    page = sees(ada, "/daily/2031-03-10/")
    assert "Streak 0" in page and "counts toward no streak" in page


def test_a_day_that_can_no_longer_count_says_so_before_it_is_played(at):
    ada = begin("Ada")
    pages = "/daily/", "/daily/2031-03-10/", ada.url
    for moment, warned in ("03-11 11:59:59", False), ("03-11 12:00", True):
        at(moment)
        assert ["counts toward no streak" in sees(ada, page) for page in pages] == [warned] * 3


def test_always_banking_has_an_accuracy_that_is_poor_but_not_nothing():
    game = finish(ada := begin("Ada"))
    result = present_result(game, person_id(ada), 1, "")
    assert 0.5 < result.mine.accuracy < 0.8 and result.mine.score < result.par


def test_the_table_holds_those_i_share_a_room_with_once_i_have_played(seated):
    ada, bo, cy = seated("Ada", "Bo", "Cy")
    theirs = finish(begin(visitor=bo), enough=400)
    finish(begin("Stranger"))
    begin(visitor=cy)
    row = f"Bo {number(theirs.state.players[0].score)}"
    assert row not in sees(begin(visitor=ada), "/daily/")
    finish(ada)
    page = sees(ada, "/daily/")
    assert row in page and "Cy" not in page and "Stranger" not in page
    assert 'class="die f' not in ada.client.get("/daily/").text.partition("<main")[2]


def test_a_days_dice_are_shown_only_to_those_who_have_finished_it(at):
    ada, bo = begin("Ada"), begin("Bo")
    game = finish(ada)
    assert statuses(ada, game) == {200}  # which also keeps what was drawn
    tomorrow = begin("Cy", zone="Pacific/Kiritimati")
    finish(tomorrow)
    for outsider in (Visitor(), bo, tomorrow):
        assert statuses(outsider, game) == {403}
    bo.move("roll")
    assert statuses(bo, room_of(bo).game) == {403}
    assert json.loads(b"".join(bo.client.get("/games/all.json").streaming_content)) == []
    finish(bo)
    assert statuses(bo, game) == {200}
    assert len(json.loads(b"".join(bo.client.get("/games/all.json").streaming_content))) == 1


def test_nobody_else_reaches_any_route_of_an_attempt():
    ada, bo = begin("Ada"), begin("Bo")
    paths = [f"{ada.url}{route.pattern}" for route in room_urls] + [f"{ada.url}standings/"]
    with nothing_changes():
        for outsider in (Visitor(), bo):
            for path in paths:
                assert outsider.client.get(path).status_code in (403, 405), path
                assert outsider.client.post(path, {"name": "Ada"}).status_code in (403, 405), path


def test_only_its_player_gets_a_socket_and_no_television_does():
    ada, bo = begin("Ada"), begin("Bo")

    def connect(visitor, **route):
        cookies = "; ".join(f"{name}={one.value}" for name, one in visitor.client.cookies.items())
        scope = {"path": "/", "headers": [(b"cookie", cookies.encode())]}
        return admit(scope | {"url_route": {"kwargs": {"code": ada.code, **route}}})

    assert connect(ada).member
    for visitor, route in (
        (bo, {}),
        (Visitor(), {}),
        (Visitor(), {"tv": True}),
        (ada, {"tv": True}),
    ):
        with pytest.raises(Forbidden):
            connect(visitor, **route)


def test_its_player_can_only_roll_and_bank():
    ada = begin("Ada")
    fields = {"name": "Bo", "seat": room_of(ada).roster[0].pk, "hints": "on", "strength": "easy"}
    routes = {str(route.pattern) for route in room_urls} - {"", "move/", "here/"}
    with nothing_changes():
        for route in routes:
            assert ada.client.post(ada.url + route, fields).status_code in (403, 405), route
        for route in ("tv/", "tv/poll.json", "rules/", "standings/"):
            assert ada.client.get(ada.url + route).status_code == 403, route
    for do in ("skip", "close"):
        refused(ada, "move", 403, "only roll and bank", do=do)
    ada.move("roll")
    assert "Best move" not in ada.page().text
    finish(ada)
    refused(ada, "start", 403, "only roll and bank")


def test_the_seed_is_secret_until_the_day_has_ended_everywhere(at, tmp_path, capsys):
    ada = begin("Ada")
    path = finish(ada, enough=400).get_absolute_url()
    record = path.rstrip("/") + ".json"
    at("03-11 11:59:59")
    for page in (path, record, ada.url, f"{ada.url}state.json", "/daily/2031-03-10/"):
        assert SEED not in ada.client.get(page).text
    assert SEED.encode() not in b"".join(ada.client.get("/games/all.json").streaming_content)
    at("03-11 12:00")
    assert SEED in sees(ada, path) and "rolls follow from the seed" in sees(ada, path)
    (file := tmp_path / "record.json").write_text(ada.client.get(record).text)
    call_command("replay", file)
    assert "Dice verified" in capsys.readouterr().out
    altered = json.loads(file.read_text())
    altered["moves"][0]["dice"] = [1] * 6
    with pytest.raises(IllegalRecord, match="seed"):
        list(replay(as_record(altered)))


def test_the_fingerprint_is_no_key_to_the_dice():
    """HMAC takes the hash of a key that is longer than its block in place of the key."""
    seed = Challenge().seed
    assert len(seed.encode()) <= hashlib.sha256().block_size
    keys = seed.encode(), bytes.fromhex(dice.seed_hash(seed))
    assert len({hmac.digest(key, b"1:0", "sha256") for key in keys}) == 2


def test_dailies_stay_out_of_my_rooms_games_and_statistics():
    ada = begin("Ada")
    assert ada.url not in ada.client.get("/").text
    game = finish(ada)
    assert game.public_id not in ada.client.get("/games/").text
    assert "Nothing to count yet" in sees(ada, "/games/statistics/")


@pytest.mark.parametrize("guest_first", [True, False])
def test_in_a_merge_a_finished_attempt_beats_one_that_began_earlier(at, guest_first):
    first = begin("Ada")
    at("03-10 13:00")
    second = begin("Ada")
    finish(second)
    guest, other = (first, second) if guest_first else (second, first)
    departures.merge(guest=person(guest), person=person(other))
    assert Room.objects.get().owner == person(first) == person(second)
    assert Game.objects.get().finished


@pytest.mark.parametrize("guest_first", [True, False])
def test_a_merge_deletes_no_finished_attempt_and_counts_the_first(at, guest_first):
    first, second = begin("Ada"), begin("Ada")
    finish(first)
    at("03-10 13:00")
    finish(second)
    guest, other = (first, second) if guest_first else (second, first)
    departures.merge(guest=person(guest), person=person(other))
    assert person(first).rooms.get().code == first.code
    assert len(games_of(first)) == 2
    assert second.page().status_code == 200


@pytest.mark.parametrize("guest_first", [True, False])
def test_after_a_merge_the_streak_is_that_of_both(at, guest_first):
    """Each of seven days is finished in time by one of the two, whatever the other did."""
    one, other, late = Visitor(), Visitor(), []
    for day, (keen, idle, did) in enumerate(
        [
            (one, other, "late"),
            (other, one, "late"),
            (one, other, "begun"),
            (other, one, "begun"),
            (one, other, "nothing"),
            (other, one, "nothing"),
            (one, other, "finished"),
        ],
        10,
    ):
        at(f"03-{day} 12:00")
        if did != "nothing":
            begin("Ada", idle)
        if did == "late":
            late.append((idle, idle.code))
        at(f"03-{day} 13:00")
        finish(begin("Ada", keen))
        if did == "finished":
            finish(idle)
    for visitor, code in late:
        visitor.code = code
        finish(visitor)
    guest, heir = (one, other) if guest_first else (other, one)
    departures.merge(guest=person(guest), person=person(heir))
    departures.finish()
    assert "Streak 7" in sees(one, "/daily/") and "7 days in a row" in sees(other, "/")
    at("12-01 12:00")
    prune(age=timedelta(days=1))
    assert Game.objects.exclude(finished=None).count() == len(games_of(heir)) == 10


def test_prune_spares_an_attempt_and_delete_removes_it(at):
    ada, bo = begin("Ada"), begin("Bo")
    finish(bo)
    at("12-01 12:00")
    prune(age=timedelta(days=1))
    assert Game.objects.count() == 2
    for visitor in (ada, bo):
        departures.delete(person=person(visitor))
    assert not Game.objects.exists() and not Room.objects.exists()
