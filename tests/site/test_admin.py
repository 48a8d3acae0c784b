import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from games.models import DeviceLink, Game, Person, Room
from games.web.limits import Limit
from tests.live.fixtures import Time
from tests.support import PASSWORD, Page, person_id, sees, sign_in
from tests.visitor import Visitor

KINDS = ("person", "room", "game")


@pytest.fixture
def operator(db):
    Person.objects.create_superuser("operator", "a long secret")
    client = Client()
    client.post("/admin/login/", {"username": "Operator", "password": "a long secret"})
    return client


@pytest.fixture
def ada(playing):
    ada, _bo = playing("Ada", "Bo")
    ada.me("account", {"username": "ada", "password": "another secret"})
    ada.me("link")
    return ada


def pages():
    yield "/admin/"
    for model in (Person, Room, Game):
        listing = f"/admin/games/{model.__name__.lower()}/"
        yield from (listing, f"{listing}?q=ada")
        for pk in model.objects.values_list("pk", flat=True):
            yield from (f"{listing}{pk}/change/", f"{listing}{pk}/history/")


def test_no_page_shows_a_secret_or_needs_an_inline_script(operator, ada):
    replies = [operator.get(path) for path in pages()]
    assert {reply.status_code for reply in replies} == {200}
    shown = "".join(reply.text for reply in replies)
    game = Game.objects.get()
    assert game.seed_hash in shown
    assert "Ada 0 · Bo 0" in shown
    passwords = Person.objects.values_list("password", flat=True)
    for secret in (game.seed, DeviceLink.objects.get().token_hash, *passwords):
        assert secret[-16:] not in shown
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=", shown)


@pytest.mark.parametrize("search", ["game/?seed__startswith=a", "person/?password__gt=m"])
def test_a_secret_cannot_be_found_by_searching_for_it(operator, search):
    assert operator.get(f"/admin/games/{search}").status_code == 400


def test_the_lists_can_be_searched_and_filtered(operator, ada):
    def found(search):
        return len(operator.get(f"/admin/games/{search}").context["cl"].result_list)

    assert found(f"room/?q={ada.code.lower()}") == found("room/?q=Bo") == 1
    assert (found("game/?finished__isnull=True"), found("game/?finished__isnull=False")) == (1, 0)
    assert found("person/?is_staff__exact=0") == 2


def test_nothing_is_added_or_changed_and_only_people_are_deleted(operator, ada):
    room, game = Room.objects.get().pk, Game.objects.get().pk
    paths = [f"{kind}/add/" for kind in KINDS] + [f"person/{Room.objects.get().owner_id}/change/"]
    for action in ("change", "delete"):
        paths += [f"room/{room}/{action}/", f"game/{game}/{action}/"]
    for path in paths:
        assert operator.post(f"/admin/games/{path}", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("from_the_list", [False, True])
def test_a_deleted_person_leaves_their_game_as_if_they_had_asked(operator, ada, from_the_list):
    bo = Person.objects.get(name="Bo").pk
    path, form = f"{bo}/delete/", {}
    if from_the_list:
        path, form = "", {"action": "delete_selected", "_selected_action": bo}
    assert "Are you sure" in operator.post(f"/admin/games/person/{path}", form).text
    operator.post(f"/admin/games/person/{path}", form | {"post": "yes"})
    assert not Person.objects.filter(pk=bo).exists()
    assert ada.state()["players"] == ["Ada", "Former player"]
    assert ada.state()["over"]
    assert not LogEntry.objects.exists()


def test_a_guest_who_signs_in_here_is_offered_the_merge(operator, playing):
    (guest,) = playing("Guest")
    account = {"username": "operator", "password": "a long secret", "next": "/admin/"}
    assert guest.client.post("/admin/login/", account).url == "/me/"
    assert "This device also played as Guest" in sees(guest, "/me/")
    guest.me("merge")
    assert guest.state()["you"] == [0]
    assert guest.client.get("/admin/").status_code == 200


def test_signing_out_here_gives_the_guest_their_device_back(operator, playing):
    (guest,) = playing("Guest")
    guest.client.post("/admin/login/", {"username": "operator", "password": "a long secret"})
    guest.client.post("/admin/logout/")
    assert guest.state()["you"] == [0]
    assert guest.client.get("/admin/").status_code == 302


def test_signing_in_leads_on_to_the_page_that_was_wanted(operator, client):
    sign_in = client.get("/admin/games/room/").url
    assert client.get(sign_in).status_code == 200
    account = {"username": "operator", "password": "a long secret"}
    assert client.post(sign_in, account).url == "/admin/games/room/"


def test_a_password_is_changed_on_the_sites_own_page(operator):
    assert operator.get("/admin/password_change/").url == "/me/#account"


def test_a_player_is_not_let_in(ada):
    assert {ada.client.get(path).status_code for path in pages()} == {302}


def test_signing_in_is_rate_limited(operator, script, settings):
    settings.RATE_LIMITS = True
    Time(settings.DATA_DIR).starts_window(Limit.SIGN_INS)
    guesser = Client(REMOTE_ADDR="203.0.113.77")

    def guess(password):
        return guesser.post("/admin/login/", {"username": "operator", "password": password})

    assert {guess("wrong").status_code for _ in range(Limit.SIGN_INS.most)} == {200}
    assert guess("a long secret").status_code == 429


def test_the_operator_makes_a_sign_in_link_for_anyone(seated, script):
    (ada,), operator = seated("Ada"), Visitor()
    Person.objects.create_superuser("keeper", PASSWORD)
    sign_in(operator, "keeper")
    asked = {"action": "make_sign_in_link", "_selected_action": person_id(ada)}
    page = Page(operator.client.post("/admin/games/person/", asked))
    (link,) = [attrs["value"] for _, attrs in page.elements if "/link/" in attrs.get("value", "")]
    script.advance(7 * 24 * 3600 - 1)
    (phone := Visitor(ada.code)).client.post(link)
    assert phone.state()["you"] == [0]
    Person.objects.filter(username="keeper").update(is_superuser=False)
    Person.objects.get(username="keeper").user_permissions.set(Permission.objects.all())
    assert "/link/" not in operator.client.post("/admin/games/person/", asked).text
