"""Whatever is sent to any route, the reply is no 500, and a game in progress stays as it was."""

from urllib.parse import quote, urlencode

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from games.book.urls import room_urls as book_urls
from games.events.urls import event_urls
from games.models import Game, Move
from games.people.urls import my_urls
from games.rooms.urls import room_urls
from tests.book.keeping import keep_score
from tests.events.running import AtEvent
from tests.support import PASSWORD, Page, rolled_back, room_of, rules_form, seat, stored
from tests.visitor import Visitor

AWKWARD = [
    *("", " ", "\x00", "a\x00b", "\x1c5", "\r\n", "\ud800", "\udcff", "\ue000", "\u202e"),
    *("-1", "1.5", "1e999", "NaN", "²", "٣", "1_0", str(2**31), str(2**63), "9" * 5000),
    *("x" * 5000, "ﷺ" * 24, "%(name)s", "%", "{{ x }}", "<script>", "'", "../..", "[]", "None"),
]
junk = st.sampled_from(AWKWARD) | st.text(st.characters(), max_size=30) | st.integers().map(str)

ROOM_ROUTES = [str(route.pattern) for route in room_urls]
OTHER_ROUTES = ["/", "/rooms/", "/rules/", "/sign-in/", "/link/abc/", "/games/"]
OTHER_ROUTES += [f"/me/{route.pattern}" for route in my_urls]
# Whatever comes with these, they are meant to end the sender's game.
ENDING = ("/end/", "/me/delete/")


def quickly(examples):
    """Every example is rolled back, so the fixtures can serve them all."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def encoded(fields):
    return urlencode(fields, doseq=True, errors="surrogatepass")


def post(visitor, path, fields):
    return visitor.client.post(path, encoded(fields), "application/x-www-form-urlencoded")


def play_so_far(game):
    return (
        Game.objects.filter(pk=game.pk).values("snapshot", "rules", "finished").get(),
        Move.objects.filter(game=game).count(),
    )


def good_forms(host):
    """For each route that reads fields, a form that it would accept between games."""
    account = {"username": "ada", "password": PASSWORD}
    in_room = {
        "join/": {"name": "Cy"},
        "say/": {"text": "Hello"},
        "rename/": {"seat": seat("Ada"), "name": "Eve"},
        "add/": {"names": "Cy, Di"},
        "name/": {"room_name": "Ours"},
        "seating/": {"seat": seat("Bo"), "up": seat("Bo"), "starter": seat("Ada")},
        "speed/": {"speed": "instant"},
        "bot/": {"strength": "easy"},
        "lend/": {"seat": seat("Ada"), "to": seat("Bo")},
        "appoint/": {"seat": seat("Bo"), "host": "on"},
        "rules/": {"preset": "short"},
        "options/": {"timer": "30", "hints": "True", "real_dice": "on"},
    }
    return [
        *((host.url + route, fields) for route, fields in in_room.items()),
        (f"{host.url}rules/", rules_form()),
        ("/rooms/", {"name": "Ada", "preset": "short", "bot": "", "room_name": "", "once": "a"}),
        ("/me/name/", {"name": "Eve"}),
        ("/me/account/", account),
        ("/sign-in/", account),
    ]


def test_junk_in_every_field_breaks_no_route_and_changes_no_game(playing, script):
    ada, _ = playing("Ada", "Bo")
    script.will_roll("111234")
    ada.move("roll")
    paths, game = [ada.url + route for route in ROOM_ROUTES] + OTHER_ROUTES, room_of(ada).game
    names = ["do", "version", "keep", "name", "seat", "to", "text", "code", "panel", "preset"]
    names += ["strength", "bot", "locked", "timer", "hints", "username", "password"]
    names += ["names", "room_name", "starter", "up", "speed", "once", "claim", "holder", "key"]
    names += ["seen", "tap", "tapped", "own_dice", "own_points", "rules_name", "rules", "dice"]
    # A small number might be a seat, and so no junk at all.
    values = junk.filter(lambda text: not (text.strip().isdecimal() and len(text) < 6))
    before = play_so_far(game)

    @quickly(3)
    @given(st.fixed_dictionaries(dict.fromkeys(names, values)))
    def send(fields):
        for path in paths:
            for visitor in [Visitor(ada.code)] + [ada] * (not path.endswith(ENDING)):
                with rolled_back(visitor):
                    reply = post(visitor, path, fields)
                    if reply.status_code == 405:
                        reply = visitor.client.get(f"{path}?{encoded(fields)}")
                    assert reply.status_code < 500, path
                    assert play_so_far(game) == before, path

    send()


def test_a_good_form_with_one_bad_field_is_taken_or_changes_nothing(seated):
    ada, _ = seated("Ada", "Bo")
    before = stored()

    @quickly(50)
    @given(st.sampled_from(good_forms(ada)), st.data(), junk)
    def send(form, data, value):
        path, fields = form
        spoiled = fields | {data.draw(st.sampled_from(sorted(fields))): value}
        with rolled_back(ada):
            status = post(ada, path, spoiled).status_code
            assert status == 302 or (400 <= status < 500 and stored() == before)

    send()


@pytest.mark.parametrize("field", ["do", "version", "keep", "points"])
def test_a_move_with_one_awkward_field_is_not_played(playing, script, field):
    (ada,) = playing("Ada", real_dice="on" * (field == "points"))
    if field == "points":
        move = {"do": "enter"}
    else:
        script.will_roll("111234")
        ada.move("roll")
        move = {"do": "bank", "keep": [1, 1, 1]}
    ada.client.defaults["HTTP_ACCEPT"] = "application/json"
    move["version"], before = ada.state()["version"], stored()
    for value in set(AWKWARD) - {"٣"}:  # which is the version, in Arabic
        reply = post(ada, f"{ada.url}move/", move | {field: value})
        assert reply.status_code in (400, 409), ascii(value)
        assert reply.json()["error"]
    assert stored() == before


def test_junk_in_an_address_is_not_found(client):
    for value in [value for value in AWKWARD if value]:
        part = quote(value, safe="", errors="surrogatepass")
        for path in (f"/r/{part}/", f"/r/{part}/state.json", f"/link/{part}/", f"/games/{part}/"):
            assert client.get(path).status_code == 404, path


def test_a_form_that_names_another_charset_is_read_as_utf_8(client):
    lone_surrogate = "+2AA-"
    body = encode_multipart(BOUNDARY, {"name": lone_surrogate, "preset": "none"})
    reply = client.generic("POST", "/rooms/", body, f"{MULTIPART_CONTENT}; charset=utf-7")
    assert Page(reply).value("name") == lone_surrogate


@pytest.mark.parametrize("kind", ["application/json", "multipart/form-data", MULTIPART_CONTENT])
def test_a_body_that_is_no_form_is_refused(playing, kind):
    (ada,) = playing("Ada")
    reply = ada.client.generic("POST", f"{ada.url}move/", b'{"do": "roll"}\xff\x00', kind)
    assert reply.status_code == 400
    assert not Move.objects.exists()


def test_junk_breaks_no_route_of_an_event_or_a_book(seated, script):
    olga, (ada, _) = AtEvent().organise(real_dice="on"), seated("Ada", "Bo", real_dice="on")
    olga.does("add", names="A, B, C, D, E")
    olga.does("draw")
    game = keep_score(script, ada, 1000)
    paths = [(olga, olga.url + str(route.pattern)) for route in event_urls]
    paths += [(olga, "/events/"), (olga, f"{olga.tables()[0].url}scores/")]
    paths += [(ada, ada.url + str(route.pattern)) for route in book_urls]
    paths += [(ada, ada.url + route) for route in ("teams/", "match/")]
    paths += [(ada, game + route) for route in ("correct/", "count/")]
    names = "name names event_name table_size after final number seat other table score winner"
    names += " into proposal batch date text order period turn points was counts team draw wins"
    for value in ("\x00", "\udcff", "²", "-1", str(2**63), "9" * 5000):
        fields = dict.fromkeys(names.split(), value)
        for visitor, path in paths:
            with rolled_back(visitor):
                if (reply := post(visitor, path, fields)).status_code == 405:
                    reply = visitor.client.get(f"{path}?{encoded(fields)}")
                assert reply.status_code < 500, path
