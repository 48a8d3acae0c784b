"""Every page of the site, in the states of one long evening, for a reader of one language."""

from unittest.mock import patch

from django.template.loader import render_to_string
from django.test import override_settings
from django.utils import translation

from games.history import services as reviews
from games.language.picking import TEXT_COOKIE
from games.models import Person, SeatClaim
from games.people.services import host
from games.rooms.house_rules.named import NamedRules
from games.rules.ruleset import PRESETS
from tests import support
from tests.book.keeping import bring_in, correct, keep_score, upload
from tests.events.running import AtEvent, entrant, hand_in, play_out
from tests.history.games import play
from tests.learn.attempts import begin, finish
from tests.support import Page, bank, farkle, room_of, rules_form, seat, start, win
from tests.visitor import Visitor

DAY = 24 * 3600
# In the pseudo-language's alphabet, so that no name is taken for English.
NAMES = ("Ада", "Борис", "Цецилия", "Дима")


class Tour:
    def __init__(self, language, script, names=NAMES, text="normal"):
        self.language, self.script, self.names, self.text = language, script, names, text
        self.pages = {}

    def take(self):
        """Each page's HTML, by a name for it."""
        stops = (self.outside, self.lobby, self.house_rules, self.game, self.real_dice, self.crowd)
        for stop in (
            *stops,
            self.over_days,
            self.history,
            self.book,
            self.teams,
            self.event,
            self.alone,
            self.oneself,
        ):
            self.script.forget_rolls()
            with self.script.clock_stopped():
                stop()
        return self.pages

    def browser(self, code=""):
        visitor = Visitor(code, headers={"Accept-Language": self.language})
        visitor.client.cookies[TEXT_COOKIE] = self.text
        return visitor

    def room(self, people=2, **fields):
        first = self.browser().create_room(self.names[0], **fields)
        return [first, *(self.browser(first.code).join(name) for name in self.names[1:people])]

    def keep(self, name, reply):
        assert reply.status_code != 302 and name not in self.pages, name
        self.pages[name] = reply.text

    def see(self, name, visitor, path=""):
        url = path if path.startswith("/") else visitor.url + path
        self.keep(name, visitor.client.get(url, follow=True))

    def outside(self):
        stranger = self.browser()
        for path in ("rules", "me", "sign-in", "games", "games/statistics", "offline", "nowhere"):
            self.see(f"stranger {path}", stranger, f"/{path}/")
        self.see("front page", stranger, "/")
        self.see("no such room", stranger, "/r/234/")
        self.keep("no name", stranger.client.post("/rooms/", {"name": ""}))
        self.keep("wrong password", support.sign_in(stranger, self.names[0]))
        with override_settings(PUBLIC_URL="http://dice.trycloudflare.com"):
            stranger.client.cookies["arrived"] = "1"
            self.see("offline behind a tunnel", stranger, "/offline/")
        for status in (400, 500):
            with translation.override(self.language):
                self.pages[f"error {status}"] = render_to_string(f"{status}.html")

    def lobby(self):
        self.see("lobby alone", self.room(1)[0])
        ada, bo, cy = self.room(3, room_name=self.names[3])
        stranger = self.browser(ada.code)
        ada.does("bot", strength="easy")
        ada.does("say", text="👏")
        ada.does("head-start", seat=seat(self.names[1]), points="500")
        cy.does("sit-out", seat=seat(self.names[2]), out="on")
        self.see("invitation", stranger)
        self.see("lobby as host", ada)
        self.see("lobby as guest", bo)
        self.see("lobby on the TV", stranger, "tv/")
        for panel in ("scoring", "people", "more", "add", "room", "room-seating", "room-timer"):
            self.see(f"sheet {panel}", ada, f"?panel={panel}")
        self.keep("refused start", bo.post("start"))
        support.wait(self.script, 600, ada, cy)
        stranger.does("join", name=self.names[1])
        self.see("asking for a seat", stranger)
        self.see("asked for a seat", ada)
        ada.does("answer", claim=SeatClaim.objects.latest("pk").pk, yes="on")
        self.see("someone was let in", bo)
        self.see("someone was let in, on the front page", bo, "/")
        self.keep("a seat's link", ada.post("seat-link", seat=seat(self.names[2])))
        self.see("a seat's link followed", self.browser(), support.seat_link(ada, self.names[2]))
        stranger.does("lend", seat=seat(self.names[1]), to=seat(self.names[0]))
        ada.does("appoint", seat=seat(self.names[1]), host="on")
        ada.does("remove", seat=seat(self.names[2]))
        self.see("removed", cy)
        self.see("someone removed", ada, "?panel=people")
        support.wait(self.script, 600, stranger)
        self.see("host away", stranger)
        watcher = self.browser(ada.code)
        ada.does("new-link")
        self.see("TV with an old link", watcher, "tv/")
        Person.objects.filter(pk=support.person_id(ada)).update(nameless=True)
        self.see("asked for a name", ada)

    def house_rules(self):
        ada, bo = self.room()
        own = rules_form(combinations=[{"dice": "222aa", "points": 500}], rules_name=self.names[3])
        self.see("rules form", ada, "rules/")
        self.keep("refused rules", ada.post("rules", **rules_form(target=1230)))
        ada.does("rules", **own)
        self.keep(
            "own combination", ada.post("rules/draft", **own, seen="0", tapped="22366", add="on")
        )
        self.see("new rules", bo)
        self.see("invited to own rules", self.browser(ada.code))
        self.see("rules by link", bo, NamedRules.of(room_of(ada)).path)
        self.see("own rules", ada, "/me/")
        for preset in PRESETS:
            ada.does("rules", preset=preset)
            self.see(f"how to play {preset}", ada, f"/rules/?room={ada.code}")

    def game(self):
        ada, bo = self.room(preset="tavern")
        ada.does("options", hints="True", timer="30")
        start(self.script, ada)
        self.see("first roll", ada)
        self.keep("refused move", ada.try_move("bank"))
        farkle(self.script, ada)
        bank(self.script, bo)
        self.script.will_roll("111525")
        ada.move("roll")
        late = self.browser(ada.code)
        for name, visitor in (("choosing", ada), ("watching", bo), ("invited in play", late)):
            self.see(name, visitor)
        late.join(self.names[2])
        self.see("a latecomer", ada)
        self.see("players in a game", ada, "?panel=people")
        self.see("room in a game", ada, "?panel=room")
        self.see("more in a game", ada, "?panel=more")
        self.see("game on the TV", bo, "tv/")
        self.see("back to the game", ada, "/")
        self.script.will_roll("5", "123346")
        ada.move("roll", "11155")
        ada.move("roll", "5")
        self.see("after hot dice", ada)
        ada.move("bank", "1")
        win(self.script, bo)
        for name, visitor, path in (
            ("lost", ada, ""),
            ("won", bo, ""),
            ("won on the TV", bo, "tv/"),
        ):
            self.see(name, visitor, path)

    def real_dice(self):
        ada, bo = self.room(real_dice="on")
        start(self.script, ada)
        ada.move("enter", points="1000")
        self.see("score pad", ada)
        self.keep("refused points", bo.try_move("enter", points="1230"))
        ada.move("enter", points="10000", sure="10000")
        self.see("last round", ada)
        (keeper,) = self.room(1, keep_score="on")
        self.see("keeping score", keeper)
        keeper.does("add", names=", ".join([*self.names[1:], self.names[1][:-1]]))
        self.see("keeping score for four", keeper)
        keeper.does("start")
        for points in (1000, 0, 750, 1250, 0, 2050, 350, 0, 10000):
            keeper.move("enter", points=points)
        keeper.move("skip")
        self.see("pad of four", keeper)
        for points in (300, 0):
            keeper.move("enter", points=points)
        self.see("pad result", keeper)
        self.see("game with real dice", keeper, keeper.state()["game"])
        self.see("figures with real dice", keeper, keeper.state()["game"] + "choices/")

    def crowd(self):
        (ada,) = self.room(1)
        others = [f"{self.names[1 + n % 2][:21]} {n}" for n in range(11)]
        ada.does("add", names=", ".join(others))
        start(self.script, ada, 12)
        bank(self.script, ada)
        self.script.will_roll("111525")
        ada.move("roll")
        self.see("twelve play", ada)
        self.see("sheet of twelve", ada, ada.state()["game"])

    def over_days(self):
        ada, bo = self.room(pace="unhurried", turn_limit=7, preset="tavern")
        start(self.script, ada)
        bo.page()
        bo.client.defaults["SERVER_NAME"] = "localhost"  # where a browser allows notices
        self.script.advance(DAY)
        self.see("waiting for days", bo)
        self.script.advance(DAY)
        ada.does("say", text="👏")
        bank(self.script, ada)
        self.script.advance(DAY)
        self.see("waiting for me", bo, "/")
        self.see("since I last looked", bo)
        self.see("notices", bo, f"/me/notices/?room={bo.code}")

    def history(self):
        ada, *_others = self.room(3, preset="tavern")
        for seed in range(3):
            path = play(room_of(ada), seed).get_absolute_url()
            ada.client.get(path)
        self.see("review pending", ada, path)
        reviews.work_through_queue()
        self.see("review", ada, path)
        self.see("my choices", ada, f"{path}choices/")
        self.see("their choices", self.browser(), f"{path}choices/")
        self.see("score sheet", ada, f"{path}sheet/")
        self.see("replay", ada, f"{path}moves/4/")
        self.see("my games", ada, "/games/")
        self.see("statistics", ada, "/games/statistics/")
        self.see("game in progress", ada, play(room_of(ada), moves=9).get_absolute_url())

    def book(self):
        ada, bo = self.room(preset="tavern", real_dice="on", room_name=self.names[3])
        self.see("empty book", ada, "standings/")
        lines = [f"Date;{self.names[0]};{self.names[1]};{self.names[2]};{self.names[3]}"]
        lines += [f"0{n}/0{9 - n}/2024;{n}450;{9 - n}800;{n * 2}350;" for n in range(1, 9)]
        self.keep("which comes first", upload(ada, text := "\n".join([*lines, "1/1/2023;1;;;2"])))
        self.keep("preview", upload(ada, text, order="day"))
        self.keep("bad row", upload(ada, text.replace("1450", "?"), order="day"))
        bring_in(ada, text, order="day")
        keep_score(self.script, ada, 3000, 0, 0, 4000)
        path = keep_score(self.script, ada, 500, 350, 0, 1000, 2000)
        correct(bo, path, 2, 3000, sure="on")
        self.see("corrected box", ada, f"{path}correct/?turn=2")
        self.keep("correction in doubt", correct(ada, path, 2, 300))
        self.see("corrected game", ada, path)
        ada.client.post(f"{keep_score(self.script, ada, 9000)}count/", {"counts": "no"})
        ada.does("book/share", shared="on")
        ada.does("book/join", seat=seat(self.names[3]), into=seat(self.names[1]))
        self.see("asked to be joined", bo)
        self.see("book", ada, "standings/")
        self.see("book of a year", self.browser(), f"/book/{room_of(ada).book_token}/?period=2024")
        self.see("a person’s page", bo, f"standings/{seat(self.names[1])}/")
        self.see("all the games", bo, "standings/games/")
        self.see("a result alone", ada, room_of(ada).games.earliest("pk").get_absolute_url())
        for part in ("result", "file", "imports", "join", "share"):
            self.see(f"keeping {part}", ada, f"book/?open={part}")

    def teams(self):
        ada, bo, *_others = everyone = self.room(4, preset="tavern")
        ada.does("match", wins=2)
        ada.does("teams", **{f"of-{seat(name)}": 1 + n % 2 for n, name in enumerate(self.names)})
        self.see("choosing teams", ada, "?panel=room-teams")
        self.see("choosing a match", ada, "?panel=room-match")
        self.see("teams in the lobby", bo)
        start(self.script, ada)
        bank(self.script, ada)
        self.see("teams at play", bo)
        self.see("teams on the TV", self.browser(ada.code), "tv/")
        win(self.script, bo)
        self.see("match point", ada)
        ada.does("start")
        path = win(self.script, bo)["game"]
        self.see("a match won", everyone[3])
        self.see("a game of teams", bo, path)
        self.see("a book with a match", bo, "standings/")

    def event(self):
        def phone(code=""):
            visitor = AtEvent(code)
            visitor.client = self.browser().client
            return visitor

        first, second, third, fourth = self.names
        self.see("a new event", phone(), "/events/")
        ada = phone().organise(first, event_name=third, real_dice="on", table_size=4)
        self.see("event invitation", phone(ada.code))
        bo = phone(ada.code).join(second)
        ada.does("add", names=", ".join(f"{self.names[1 + n % 3][:21]} {n}" for n in range(21)))
        self.see("event entered", bo)
        self.see("event before the draw", ada)
        self.see("projector before the draw", ada, "tv/")
        ada.does("draw")
        late = phone(ada.code).join(fourth)
        self.see("event drawn", ada)
        self.see("my table", bo)
        self.see("projector with the seating", ada, "tv/")
        self.see("event on paper", ada, "print/")
        self.see("event's people", ada, "?panel=people")
        self.see("an entrant", ada, f"?panel=people-{entrant(second)}")
        self.see("a late entrant", ada, f"?panel=people-{entrant(fourth)}")
        self.keep("an entrant's link", ada.hall.post("seat-link", seat=entrant(second)))
        (table := bo.table_of(second)).move("enter", points=500)
        self.see("an event's table", table)
        self.see("handing in", table, "scores/")
        self.script.advance(200)
        self.see("event under way", ada)
        for one in ada.tables():
            hand_in(one, lambda name: 350 * len(name) + 50 * sum(name.encode()) % 4000, sure="on")
        self.see("event between rounds", ada)
        self.see("projector with the ranking", late, "tv/")
        ada.does("draw", final=4)
        self.see("an event's last table", table)
        play_out(ada.tables()[0], lambda name: 50 * (sum(name.encode()) % 9))
        self.see("event over", bo)
        for _turn in range(4):
            self.script.advance(8)
            if (reply := ada.client.get(f"{ada.url}tv/")).context["slide"].kind == "winners":
                self.pages["projector with the winners"] = reply.text

    def alone(self):
        ada, bo = self.room(preset="tavern")
        (cy,) = self.room(1, bot="easy", preset="tavern")
        while cy.state()["to_move"] not in cy.state()["you"]:
            cy.does("hurry")
        self.script.will_roll("111525")
        cy.move("roll")
        self.see("a newcomer’s first choice", cy)
        cy.move("bank", "111")
        self.see("a bot’s turn", cy)
        self.see("daily", self.browser(), "/daily/")
        finish(begin(visitor=bo))
        self.see("daily begun", begin(visitor=ada))
        finish(ada)
        self.see("daily ended", ada)
        self.see("daily result", ada, "/daily/")
        self.see("card", ada, "/rules/thumb/")
        self.see("card for an exact target", ada, "/rules/thumb/?preset=perfect")
        with patch("games.learn.thumb.views.ask_for_card", return_value=None):
            self.see("card pending", ada, "/rules/thumb/")
        late = begin(self.names[2], self.browser())
        self.script.advance(3 * DAY)
        self.see("daily too late", late)
        (timid,) = self.room(1, preset="tavern")
        timid.does("prefer", coach="on")
        for game in range(2):
            timid.does("start")
            for _ in range(3):
                bank(self.script, timid, "123346", "1")
            self.see(f"coached {game}", timid)
            win(self.script, timid)
            self.see(f"won alone {game}", timid)
            timid.client.get(path := timid.state()["game"])
        reviews.work_through_queue()
        self.see("a habit", timid, "/games/statistics/")
        self.keep("practice", asked := timid.client.get("/practice/"))
        (path,) = [attrs["action"] for _, attrs in Page(asked).elements if "data-move" in attrs]
        self.keep("answer", timid.client.post(path, {"version": 0, "do": "bank", "keep": "1"}))

    def oneself(self):
        ada, bo = self.room()
        self.see("me", ada, "/me/")
        self.keep("weak password", support.set_account(ada, self.names[0], "12345"))
        self.keep("key made", ada.me("key"))
        self.see("me with a key", ada, "/me/")
        self.keep("link made", ada.me("link"))
        self.see("link followed", bo, link := support.device_link(ada))
        self.keep("merge", bo.client.post(link, follow=True))
        support.set_account(ada, self.names[0])
        self.see("me with a password", ada, "/me/")
        Person.objects.filter(pk=support.person_id(ada)).update(is_staff=True, is_superuser=True)
        asked = {"action": "make_sign_in_link", "_selected_action": support.person_id(ada)}
        self.keep("operator's links", ada.client.post("/admin/games/person/", asked))
        ada.me("delete")
        self.see("signed out", bo, "/")
        self.see("host's link", ada, f"/link/{host.make_link()}/host/")
