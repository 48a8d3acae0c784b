"""Reading a page as a person does, and checking that a refusal changed nothing."""

import json
import re
from contextlib import contextmanager
from copy import deepcopy
from html.parser import HTMLParser

from django.db import transaction

from games.models import (
    ChatLine,
    Game,
    HistoryEntry,
    Holder,
    KeptRules,
    Move,
    Person,
    Player,
    Room,
    Seat,
    SeatClaim,
    Turn,
    Veto,
)
from games.rules.ruleset import Ruleset, write_rules
from tests.visitor import Visitor

FARKLE = "223346"
PASSWORD = "six of a kind"
OF_PEOPLE = (Person, Holder, HistoryEntry, SeatClaim, Veto)
VOID = ("meta", "link", "input", "img", "br", "hr")


class Page(HTMLParser):
    """What a page shows: its `text`, the part that is an `alert`, and its elements' attributes."""

    def __init__(self, reply):
        super().__init__()
        self.pieces, self.elements, self._alert, self._open = [], [], [], []
        self.feed(reply.text)
        self.text = " ".join("".join(self.pieces).split())
        self.alert = " ".join("".join(self._alert).split())

    def handle_starttag(self, tag, attrs):
        self._open.append(dict(attrs))
        if not self._is_switched_off():
            self.elements.append((tag, dict(attrs)))
        if tag in VOID:
            self._open.pop()

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._open.pop()

    def handle_data(self, data):
        if not self._is_switched_off():
            self.pieces.append(data)
            if any(attrs.get("role") == "alert" for attrs in self._open):
                self._alert.append(data)

    def _is_switched_off(self):
        """A move's forms are hidden too, but buttons elsewhere send them."""
        return any("hidden" in attrs and "data-move" not in attrs for attrs in self._open)

    def value(self, name):
        """What the last field of this name holds."""
        return [attrs.get("value") for _, attrs in self.elements if attrs.get("name") == name][-1]


def sees(visitor, path=None):
    return Page(visitor.client.get(path or visitor.url)).text


def classes_of(visitor):
    """Those on the room, which switch on this viewer's part of the table."""
    return re.search(r'id="room" class="([^"]*)"', visitor.page().text)[1].split()


def stored():
    """All that is kept about people and games, but for who is present and what follows from it."""
    passing = ("due", "time_left", "last_login", "looked", "missed_from", "returned")
    return [
        {key: value for key, value in row.items() if key not in passing}
        for model in (*OF_PEOPLE, Room, Seat, Game, Player, Turn, Move, ChatLine, KeptRules)
        for row in model.objects.order_by("pk").values()
    ]


@contextmanager
def nothing_changes():
    before = stored()
    yield
    assert stored() == before


@contextmanager
def rolled_back(visitor):
    cookies = deepcopy(visitor.client.cookies)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    visitor.client.cookies = cookies


def refused(visitor, action, status, words, /, **fields):
    """Post, and insist on a refusal that says why and changes nothing."""
    if action == "move":
        fields.setdefault("version", room_of(visitor).version)
    with nothing_changes():
        reply = visitor.post(action, **fields)
    assert reply.status_code == status, (action, fields)
    assert words in Page(reply).alert
    return reply


def room_of(visitor):
    return Room.objects.get(code=visitor.code)


def seat(name):
    return Seat.objects.filter(name=name).latest("pk").pk


def person_id(visitor):
    return visitor.client.get("/robots.txt").wsgi_request.user.pk


def stranger_to(visitor):
    """Someone with the link and a cookie from elsewhere, who has not joined."""
    stranger = Visitor().create_room("Stranger")
    stranger.code = visitor.code
    return stranger


def rules_form(**settings):
    """Classic with some settings changed, as a browser posts it."""
    fields = write_rules(Ruleset()) | settings
    fields["combinations"] = json.dumps(fields["combinations"])
    return {key: "on" if on is True else on for key, on in fields.items() if on is not False}


def start(script, host, players=2):
    """Start with the first seat to roll."""
    script.first_seat_starts(players)
    host.does("start")


def wait(script, seconds, *staying):
    """Let time pass. Only those staying are in the room afterwards."""
    script.advance(seconds)
    for visitor in staying:
        visitor.state()


def bank(script, visitor, roll="111234", keep="111"):
    script.will_roll(roll)
    visitor.move("roll")
    return visitor.move("bank", keep)


def farkle(script, visitor):
    script.will_roll(FARKLE)
    return visitor.move("roll")


def win(script, visitor):
    """Win a game of Tavern in one turn."""
    return bank(script, visitor, "111111", "111111")


def device_link(visitor):
    """The path of a new link that signs another browser in as this one."""
    elements = Page(visitor.me("link")).elements
    (link,) = [attrs["value"] for _, attrs in elements if "/link/" in attrs.get("value", "")]
    return link.removeprefix("http://testserver")


def set_account(visitor, username, password=PASSWORD, **fields):
    fields |= {"username": username, "password": password}
    return visitor.me("account", fields)


def sign_in(visitor, username, password=PASSWORD):
    return visitor.client.post("/sign-in/", {"username": username, "password": password})


def own_results(visitor):
    """The names whose results count as someone's, in the room's latest game."""
    entries = room_of(visitor).game.entries.filter(person=person_id(visitor), played=True)
    return [entry.player.name for entry in entries]


def games_of(visitor):
    """The players of each game in someone's history, oldest first."""
    return [
        game["players"] for game in json.loads(visitor.client.get("/games/all.json").getvalue())
    ]


def play_out(script, host, *others):
    """A game of Tavern in which everyone moves and the last wins, which makes them regulars."""
    start(script, host, len(host.state()["seats"]))
    while True:
        state = host.state()
        mover = next(one for one in (host, *others) if state["to_move"] in one.state()["you"])
        if state["to_move"] == len(state["players"]) - 1:
            return win(script, mover)
        farkle(script, mover)


def seat_link(witness, name):
    """The path of a new link to a seat."""
    url, asked = f"{witness.url}seat-link/", {"seat": seat(name)}
    reply = witness.client.post(url, asked, headers={"Accept": "application/json"})
    assert reply.status_code == 200, reply.json()
    return reply.json()["link"].removeprefix("http://testserver")


def let_in(witness, name):
    """A new browser that has said "I am …", and been confirmed."""
    newcomer = Visitor(witness.code)
    newcomer.does("i-am", seat=seat(name))
    witness.does("answer", claim=SeatClaim.objects.latest("pk").pk, yes="on")
    return newcomer


@contextmanager
def reply_lost(visitor):
    cookies = deepcopy(visitor.client.cookies)
    yield
    visitor.client.cookies = cookies
