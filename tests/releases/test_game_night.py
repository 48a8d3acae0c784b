"""Each release's game night, upgraded to today's code as a host would: by serving its database."""

import csv
import io
import json
import re
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.utils.html import strip_tags

from games.rules import PRESETS
from games.rules.scoring import keeps
from tests.live.client import until
from tests.notices.service import PushService
from tests.releases.release import RELEASES, read_rows

MOVED = {
    "games.seat": ("person", "looked", "returned"),
    "games.player": ("person", "own", "scored_only"),
}


class Upgraded:
    """The site, and what it held before any test played on."""

    def __init__(self, release, site):
        self.site, self.night = site, release.night
        self.rows = read_rows(site.dump())
        self.browsers = {
            name: site.browser(cookies=cookies) for name, cookies in self.night["cookies"].items()
        }
        self.exports = {(who, path): self.browsers[who].page(path) for who, path in release.exports}

    def __call__(self, who, room):
        """The browser that someone had that night, or a new one."""
        browser = self.browsers[who] if who else self.site.browser()
        return browser.at((self.night["rooms"] | self.night.get("more_rooms", {}))[room])


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def push_service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
)
def now(request, release, new_site, push_service):
    env = dict(push_service.env)
    if request.param == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    site = new_site(env=env)
    (site.data_dir / "secret_key").write_text(release.night["secret_key"])
    site.clock.set(release.ended)
    site.python("-m", "tests.releases.load", release.folder)
    with site:
        yield Upgraded(release, site)
    assert "Traceback" not in site.log


def known_part(new, old):
    """A value without the keys that a later version added, at any depth."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: known_part(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(known_part, new, old))
    return new


def read_sheet(text):
    """A game may be given by its path or by a full link."""
    heading, *lines = csv.reader(io.StringIO(text, newline=None))
    game = heading.index("Game")
    return [heading, *([*one[:game], urlsplit(one[game]).path, *one[game + 1 :]] for one in lines)]


def words_on(browser, path):
    return " ".join(unescape(strip_tags(browser.page(path))).split())


def old_state(release, who, room):
    return json.loads(release.exports[who, f"/r/{release.night['rooms'][room]}/state.json"])


def old_record(release, room):
    game = old_state(release, "bo", room)["game"]
    return json.loads(release.exports["bo", game.rstrip("/") + ".json"])


def test_every_row_and_value_survives(release, now):
    # A review's parts are now packed into its own row: see history/test_upgraded_reviews.py.
    rows = {key: row for key, row in release.rows.items() if key[0] != "games.reviewpart"}
    for (model, key), values in list(rows.items()):
        # Whose seats, games and rooms they are has moved to other tables, and is tested by use.
        if model == "games.formerhost":
            del rows[model, key]
            rows["games.room", values["room"]]["owner"] = values["person"]
        for moved in MOVED.get(model, ()):
            values.pop(moved, None)
        values.pop("result", None)
        values.pop("expire_date", None)  # Loading moves it.
        for timed in ("due", "waiting_since"):  # A start gives a running timer its time afresh.
            values.pop(timed, None)
        if "separator" in values:  # A subscription now names a locale that groups digits so.
            values["locale"] = {",": "en", ".": "de", "\xa0": "fr"}[values.pop("separator")]
    assert known_part(now.rows, rows) == rows


def test_the_old_cookies_hold_their_seats_and_the_exports_say_what_they_did(release, now):
    for (who, path), text in release.exports.items():
        if path.endswith(".json"):
            old, new = json.loads(text), json.loads(now.exports[who, path])
            assert known_part(new, old) == old, (who, path)
        else:
            old, new = read_sheet(text), read_sheet(now.exports[who, path])
            assert [line[: len(old[0])] for line in new] == old, (who, path)


def test_the_old_records_replay_to_where_their_games_stood(release, capsys):
    states = [old_state(release, "bo", room) for room in release.night["rooms"]]
    files = [release.folder / f"exports/bo{state['game'].rstrip('/')}.json" for state in states]
    call_command("replay", "--json", *files)
    for line, state in zip(capsys.readouterr().out.splitlines(), states, strict=True):
        for key in ("scores", "to_move", "turn_points", "over", "winner"):
            assert json.loads(line)[key] == state[key]


def test_the_pages_of_every_room_and_game_open(release, now):
    for room in release.night["rooms"]:
        bo, game = now("bo", room), old_state(release, "bo", room)["game"]
        last = len(old_record(release, room)["moves"])
        for path in (bo.room, game, f"{game}sheet/", f"{game}moves/{last}/"):
            assert "Bo" in words_on(bo, path), path
    bo = now("bo", "reviewed")
    assert "Ada" in words_on(bo, f"{bo.room}standings/")


def test_each_game_is_still_filed_under_its_rules(release, now):
    filed = {"reviewed": "house", "pad": "classic", "playing": "tavern"}
    games = {room: old_state(release, "bo", room)["game"] for room in filed}
    for room, rules in filed.items():
        page = now("bo", room).page(f"/games/?rules={rules}")
        assert [name for name, game in games.items() if game in page] == [room]


def test_the_account_signs_in(now):
    assert now(None, "playing").sends("/sign-in/", **now.night["account"]).names() == {"Ada"}


def test_a_sign_in_link_that_was_not_yet_used_works(now):
    assert now(None, "playing").sends(now.night["sign_in_link"]).names() == {"Bo", "Zoë"}


def test_the_guest_behind_a_sign_in_can_still_be_merged(now):
    tablet = now("tablet", "pad")
    assert "Flo" in words_on(tablet, "/me/")
    assert tablet.names() == set()
    tablet.me("merge")
    assert now("ada", "pad").names() == {"Flo"}


def test_the_turn_goes_on_and_then_the_bot_and_the_timer_move(release, now):
    state, played = old_state(release, "ada", "playing"), old_record(release, "playing")["moves"]
    ada, bo = now("ada", "playing"), now("bo", "playing")
    mover = ada if state["to_move"] in state["you"] else bo
    keep, points = min(keeps(state["dice"], PRESETS["tavern"]).items())

    socket = mover.socket()
    socket.send(do="bank", keep=keep, version=state["version"])
    socket.table(state["version"] + 1)
    gain = mover.state()["scores"][state["to_move"]] - state["scores"][state["to_move"]]
    assert gain == state["turn_points"] + points

    def movers():
        return {move["by"] for move in bo.record()["moves"][len(played) :]}

    now.site.passes_time_until(lambda: movers() >= {"bot", "timer"})


def test_undo_takes_back_an_old_entry_and_the_pad_goes_on(release, now):
    bo, scores = now("bo", "pad"), old_state(release, "bo", "pad")["scores"]
    assert bo.moves("undo").state()["scores"] == [scores[0] - 350, scores[1]]
    assert bo.moves("enter", points=400).state()["scores"] == [scores[0] + 50, scores[1]]


def test_the_review_shows(release, now):
    stranger, game = now(None, "reviewed"), old_state(release, "bo", "reviewed")["game"]
    stranger.awaits_review(game)  # A later version may make it afresh.
    [review] = (row for (model, _), row in release.rows.items() if model == "games.storedreview")
    judged = sum(accuracy is not None for accuracy in review["accuracies"])
    assert words_on(stranger, f"{game}choices/").count("% accuracy") == judged > 0


def test_the_next_game_has_the_house_rules(release, now):
    old, new = old_record(release, "reviewed"), now("bo", "reviewed").does("start").record()
    assert new["id"] != old["id"]
    assert known_part(new["rules"], old["rules"]) == old["rules"]
    assert sorted(new["players"]) == ["Ada", "Bo", "Di"]


def test_the_chat_is_there_for_members_alone(now):
    announced = ["The host removed Cy", "gave Di’s seat", "Bo is now the host"]
    di, cy, bo = now("di", "reviewed"), now("cy", "reviewed"), now("bo", "pad")
    for line in now.night["chat"] + announced:
        assert line in words_on(di, di.room)
        assert line not in words_on(cy, cy.room)
    assert "Bo undid" in words_on(bo, bo.room)


def test_the_old_link_leads_members_in_and_nobody_else(now):
    old_link = f"/r/{now.night['old_link']}/"
    for who in ("ada", "bo", "di"):
        member = now(who, "reviewed")
        assert member.get(old_link).headers["Location"] == member.room
    for who in ("cy", None):
        assert now(who, "reviewed").get(old_link).status_code == 404


def test_whoever_was_removed_stays_out(now):
    assert now("cy", "reviewed").post("join", name="Cy").status_code == 403


since_the_second = pytest.mark.parametrize(
    "release", [one for one in RELEASES if "more_rooms" in one.night], ids=str, indirect=True
)


def results_of(browser):
    """How many finished games a browser's history lists as won, and as lost."""
    pages = (browser.page(f"/games/?result={result}") for result in ("won", "lost"))
    return [len(set(re.findall(r'href="/games/\w{16}/"', page))) for page in pages]


@since_the_second
def test_the_daily_is_still_done(release, now):
    eve = now("eve", "daily")
    assert f"{eve.state()['scores'][0]:,}" in words_on(eve, eve.game)
    assert now("hal", "daily").get(eve.room).status_code == 403


@since_the_second
def test_the_waiting_claim_gives_gran_her_game_and_the_scorekeeper_has_no_result(release, now):
    eve, gran = now("eve", "family"), now("gran", "family")
    eve.does(
        "answer", claim=re.search(r'name="claim" value="(\d+)"', eve.page(eve.room))[1], yes="on"
    )
    assert (gran.names(), eve.names()) == ({"Gran"}, {"Mum", "Gran"})
    assert (results_of(gran), results_of(eve)) == ([1, 0], [0, 0])
    assert eve.game in eve.page("/games/")


@since_the_second
def test_the_first_host_owns_the_room_and_the_second_hosts_and_types(release, now):
    hal, ivy = now("hal", "hosted"), now("ivy", "hosted")
    assert [one.does("lock") and sum(results_of(one)) for one in (hal, ivy)] == [1, 1]
    assert ivy.post("remove", seat=ivy.seat("Hal")).status_code == 403
    assert ivy.names() == {"Ivy", "Kit"}
    assert "Give Kit their seat" in words_on(ivy, ivy.room)
    hal.does("appoint", seat=hal.seat("Ivy"))
    assert "Ivy regular" in words_on(hal, hal.room)


@since_the_second
def test_the_slow_game_goes_on_under_its_name_and_the_phone_is_told(release, now, push_service):
    hal, phone = now("hal", "slow"), push_service.new_phone(**now.night["phone"])
    moved = f"Subscription.objects.update(endpoint={phone.endpoint!r})"  # to this run's stand-in
    now.site.manage("shell", "--command", f"from games.models import Subscription; {moved}")
    for path in (hal.room, "/me/"):
        assert now.night["rules_name"] in words_on(hal, path)
    now.site.clock.advance(minutes=5)
    now.site.dice.will_roll("223346")
    hal.moves("roll")
    assert until(phone.heard) == ["It is your turn. Hal farkled."]
