"""The four promises about seats, over random evenings in which a stranger posts to every route.

It knows the site only as a browser does, apart from the ids that a stranger might guess.
"""

import json
import random
from itertools import count

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from games.history.selectors.statistics import statistics_of
from games.models import Room, Seat, SeatClaim
from games.people.urls import my_urls
from games.rooms.urls import room_urls
from tests.support import FARKLE, person_id, rolled_back, sees
from tests.visitor import Visitor

JSON = {"Accept": "application/json"}
FAMILY = ["Ann", "Bo", "Mum"]  # Ann owns the room, and has typed Mum's name.
IN_THE_ROOM = [route for one in room_urls if (route := str(one.pattern)).endswith("/")]
ABOUT_ONESELF = [f"/me/{one.pattern}" for one in my_urls]
PAUSES = [0, 40, 400, 4 * 24 * 3600, 40 * 24 * 3600]
DOS = ["roll", "bank", "skip", "close", "enter", "undo"]


def ids_of(model):
    """The latest few, as a stranger would guess."""
    ids = apps.get_model("games", model).objects.order_by("-pk").values_list("pk", flat=True)
    return list(ids[:3]) or [1]


def history_of(visitor):
    games = json.loads(visitor.client.get("/games/all.json").getvalue())
    return {game["id"]: game["players"] for game in games}


class Evening(RuleBasedStateMachine):
    def __init__(self, script):
        super().__init__()
        self.script, self.numbers = script, count()
        self.database = transaction.atomic()
        self.database.__enter__()

    def teardown(self):
        transaction.set_rollback(True)
        self.database.__exit__(None, None, None)
        self.script.reset()

    @initialize(
        real_dice=st.booleans(),
        locked=st.booleans(),
        unhurried=st.booleans(),
        with_bo=st.booleans(),
    )
    def open_the_room(self, real_dice, locked, unhurried, with_bo):
        options = {"keep_score": "on" * real_dice, "pace": "unhurried" if unhurried else "together"}
        self.ann = Visitor().create_room("Ann", preset="tavern", **options).join("Mum")
        self.code, self.real_dice = self.ann.code, real_dice
        self.bo = Visitor(self.code).join("Bo") if with_bo else None
        self.family = {self.ann: "Ann"} | ({self.bo: "Bo"} if with_bo else {})
        self.owner = person_id(self.ann)
        self.family_seats = set(Seat.objects.values_list("pk", flat=True))
        self.strangers = [Visitor(self.code) for _ in range(3)]
        self.links = []  # that the strangers have been given
        self.histories = {}
        self.unheard = {stranger: [] for stranger in self.strangers}
        self.family_plays()
        self.family_chats()
        if locked:
            self.ann.does("lock", locked="on")

    # Looking

    @property
    def room(self):
        return Room.objects.get(code=self.code)

    def seat(self, name):
        return Seat.objects.get(pk__in=self.family_seats, name=name).pk

    def holds(self, visitor):
        """The family's seats that a browser may move for."""
        yours = visitor.client.get(f"{visitor.url}poll.json").json()["presence"]["yours"].split()
        return {seat for seat in self.family_seats if str(seat) in yours}

    def is_host(self, visitor):
        with rolled_back(visitor):
            return visitor.client.post(f"{visitor.url}lock/", headers=JSON).status_code == 200

    # The family

    @rule(seconds=st.sampled_from(PAUSES))
    def time_passes(self, seconds):
        self.script.advance(seconds)

    @rule(name=st.sampled_from(FAMILY))
    def someone_looks_in(self, name):
        for visitor in [one for one, theirs in self.family.items() if theirs == name]:
            visitor.state()

    @rule()
    def family_chats(self):
        self.ann.does("say", text=(line := f"secret {next(self.numbers)}."))
        for stranger in self.strangers:
            with rolled_back(stranger):
                if 'id="chat"' not in stranger.page().text:
                    self.unheard[stranger].append(line)

    @rule()
    def family_starts(self):
        """Without the strangers, who would earn a regular's trust by playing it out."""
        if self.room.playing:
            self.ann.does("end")
        for seat in self.room.roster:
            if not seat.bot and seat.pk not in self.family_seats:
                self.ann.does("sit-out", seat=seat.pk, out="on")
        self.ann.does("seating", starter=self.seat("Mum"))
        self.ann.does("start")

    @rule()
    def family_plays(self):
        """Each moves from their own device, and then Mum wins."""
        self.family_starts()
        players = self.ann.state()["players"]
        for name in players:
            self.turn(self.bo if name == "Bo" else self.ann, wins=False)
        self.turn(self.ann, wins=True)

    def turn(self, visitor, *, wins):
        if self.real_dice:
            visitor.move("enter", points=4000 * wins, sure=4000)
            return
        self.script.will_roll("111111" if wins else FARKLE)
        visitor.move("roll")
        if wins:
            visitor.move("bank", "111111")

    @rule()
    def the_host_says_no(self):
        for claim in SeatClaim.objects.filter(room=self.room):
            self.ann.does("answer", claim=claim.pk)

    @rule(back=st.booleans())
    def the_host_removes_the_strangers(self, back):
        for seat in self.room.roster:
            if seat.pk not in self.family_seats:
                self.ann.post("remove", seat=seat.pk)
        self.family_chats()
        for seat in self.room.seats.filter(status="removed") if back else ():
            self.ann.does("let-back", seat=seat.pk)

    @rule(name=st.sampled_from(FAMILY), undone=st.booleans())
    def someone_comes_back_and_a_witness_adds(self, name, undone):
        if (name != "Mum" and not self.bo) or (name == "Mum" and name in self.family.values()):
            return
        self.the_host_says_no()
        witness = self.bo if name == "Ann" else self.ann
        earlier = self.bo if name == "Bo" else self.ann
        before = self.holds(earlier), history_of(earlier)
        self.script.advance(40)
        phone = Visitor(self.code).join(name)
        assert (self.holds(phone), history_of(phone)) == (set(), {}), "came back unconfirmed"
        witness.does("answer", claim=ids_of("SeatClaim")[0], yes="on")
        assert self.seat(name) in self.holds(phone)
        played = [
            game
            for game in self.room.games.exclude(finished=None)
            if game.players.filter(seat=self.seat(name))
        ]
        assert {game.public_id for game in played} <= history_of(phone).keys()
        assert statistics_of(person_id(phone)).games == len(played), "was given another's results"
        assert (self.holds(earlier), history_of(earlier)) == before, "the earlier browser lost"
        assert f"gave {name}’s seat" in sees(earlier), "the earlier browser was not told"
        if undone:
            earlier.does("veto", holder=ids_of("Holder")[0])
            assert not self.holds(phone) and not self.is_host(phone)
            assert not {game.public_id for game in played} & history_of(phone).keys()
        else:
            self.family[phone] = name

    @precondition(lambda self: self.bo)
    @rule()
    def a_borrower_deletes_their_data(self):
        self.ann.does("lock")
        cousin = Visitor(self.code).join(name := f"Cousin {next(self.numbers)}")
        self.script.advance(40)
        self.ann.does("lend", seat=self.seat("Bo"), to=Seat.objects.get(name=name).pk)
        assert self.holds(cousin) == {self.seat("Bo")}
        cousin.client.post("/me/delete/", {"person": person_id(cousin)})

    # The stranger

    @rule(luck=st.integers(0, 9999), seconds=st.sampled_from(PAUSES))
    def the_stranger_posts_to_every_route(self, luck, seconds):
        rng = random.Random(luck)
        self.script.advance(seconds)
        mal, *others = rng.sample(self.strangers, 3)
        self.post(mal, rng, "join/", name=f"Mal {next(self.numbers)}")
        self.post(mal, rng, "start/")
        for other in others:
            self.post(other, rng, "join/", name=rng.choice(FAMILY))
        for route in rng.sample(IN_THE_ROOM, len(IN_THE_ROOM)) * 2:
            self.post(mal if rng.random() < 0.7 else rng.choice(others), rng, route)
        for route in rng.sample(ABOUT_ONESELF, 3) + self.links[-2:]:
            self.post(rng.choice(self.strangers), rng, route)

    def post(self, stranger, rng, route, **given):
        room, seats = self.room, [seat.pk for seat in self.room.roster]
        fields = {
            "name": rng.choice([*FAMILY, "Mal", "Moe"]),
            "names": "Kit, Lou",
            "seat": rng.choice([*self.family_seats, rng.choice(seats)]),
            "to": rng.choice(seats),
            "claim": rng.choice(ids_of("SeatClaim")),
            "holder": rng.choice(ids_of("Holder")),
            "person": person_id(stranger) or self.owner,
            "guest": self.owner,
            "do": rng.choice(DOS),
            "version": room.version,
            "points": 4000,
            "sure": 4000,
            "text": "Hello",
            "strength": "easy",
        } | dict.fromkeys(["yes", "host", "out"], "on")
        path = route if route.startswith("/") else stranger.url + route
        reply = stranger.client.post(path, fields | given, headers=JSON)
        assert reply.status_code < 500
        if reply.get("Content-Type") == "application/json" and "link" in reply.json():
            self.links.append(reply.json()["link"].removeprefix("http://testserver"))
        if self.room.game != room.game and not room.unhurried:
            self.nobody_absent_is_dealt_in(stranger)

    def nobody_absent_is_dealt_in(self, stranger):
        with rolled_back(stranger):
            facts = stranger.client.get(f"{stranger.url}poll.json").json()["presence"]["facts"]
        absent = [one for one in self.room.game.lineup if f"away-{one.seat_id}" in facts]
        assert not absent, "a stranger dealt in someone absent"

    # The promises

    @invariant()
    def no_room_is_taken(self):
        assert self.room.owner_id == self.owner, "the room was taken from its owner"

    @invariant()
    def no_game_and_no_name_is_taken(self):
        for visitor, name in self.family.items():
            now, before = history_of(visitor), self.histories.get(visitor, {})
            assert before.keys() <= now.keys(), "a game was taken from a history"
            assert all(name in now[game] for game in before if name in before[game]), "lost a name"
            self.histories[visitor] = now

    @invariant()
    def the_link_gives_no_seat_and_no_games(self):
        for stranger in self.strangers:
            with rolled_back(stranger):
                assert not self.holds(stranger), "a stranger has a seat of the family's"
            for players in history_of(stranger).values():
                assert not set(players) <= set(self.family_names()), (
                    "a stranger has the family's game"
                )

    def family_names(self):
        return Seat.objects.filter(pk__in=self.family_seats).values_list("name", flat=True)

    @invariant()
    def the_link_gives_no_hosting(self):
        assert not any(map(self.is_host, self.strangers)), "a stranger hosts"

    @invariant()
    def the_link_gives_no_earlier_chat(self):
        for stranger, lines in self.unheard.items():
            with rolled_back(stranger):
                page = stranger.page().text
            assert not [line for line in lines if line in page], "a stranger reads earlier chat"


@pytest.mark.parametrize(
    "number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 3))]
)
def test_the_four_promises_hold(script, number):
    options = settings(
        max_examples=3,
        stateful_step_count=10,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(number)(lambda: Evening(script)), settings=options)
