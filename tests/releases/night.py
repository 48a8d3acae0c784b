"""A small game night, played over HTTP. The dice are the games' own, so their seeds check out."""

from games.rules import PRESETS, Ruleset
from games.rules.scoring import keeps
from tests.releases.forms import fields_on

ACCOUNT = {"username": "ada", "password": "six dice on green felt"}
CHAT = {"ada": "Good game, everyone!", "bo": "Revanche? Ça va être à moi 🎲"}
HOUSE_RULES = Ruleset(target=1500, opening=0, two_triplets=2500, six_of_a_kind_wins=True)


class Night:
    def __init__(self, site):
        self.site = site
        self.browsers = {name: site.browser() for name in ("ada", "bo", "cy", "di", "tablet")}
        self.fields = set()  # of the forms on every page that was looked at

    def play(self):
        """Returns what the tests must know besides the dump and the exports."""
        ada, bo, cy, di, tablet = self.browsers.values()
        old_link = self.reviewed_game(ada, bo, cy, di)
        rooms = {"reviewed": ada.code}
        rooms["pad"] = self.score_pad(bo, tablet)
        self.account(ada, tablet)
        rooms["playing"] = self.game_in_mid_turn(ada, bo, di)
        return {
            "rooms": rooms,
            "old_link": old_link,
            "sign_in_link": bo.makes_link(),
            "account": ACCOUNT,
            "chat": list(CHAT.values()),
            "cookies": {name: browser.cookies for name, browser in self.browsers.items()},
            "ended": self.site.clock.now().isoformat(),
        }

    def reviewed_game(self, ada, bo, cy, di):
        """Under house rules. Afterwards there is chat, and much for the room to announce."""
        code = ada.host("Ada").code
        self.look(ada, "/", ada.room)
        self.look(bo, ada.room)
        bo.at(code).does("join", name="Bo")
        ada.does("rules", **vars(HOUSE_RULES)).does("start")
        while not ada.state()["over"]:
            self.move([ada, bo], HOUSE_RULES, "bank")
        ada.awaits_review(ada.game)
        self.look(ada, "/games/", "/games/statistics/", f"{ada.game}moves/1/")

        for name, text in CHAT.items():
            self.browsers[name].does("say", text=text)
        cy.at(code).does("join", name="Cy")
        ada.does("remove", seat=ada.seat("Cy"))
        self.site.browser(code).does("join", name="Di")  # on a phone that is then lost
        self.site.clock.advance(minutes=5)
        di.at(code).does("join", name="Di again")
        ada.does("give-back", seat=ada.seat("Di"), to=ada.seat("Di again"))
        ada.does("new-link").does("hand-over", seat=ada.seat("Bo"))
        return code

    def score_pad(self, bo, tablet):
        bo.host("Bo", preset="classic", real_dice="on")
        tablet.at(bo.code).does("join", name="Flo")
        bo.does("start")
        for points in (1050, 0, 3500):
            bo.moves("enter", points=points)
        bo.moves("undo").moves("enter", points=350)
        self.look(bo, bo.room)
        return bo.code

    def account(self, ada, tablet):
        """Ada signs in on Flo's tablet, which leaves Flo waiting there."""
        ada.sends("/me/account/", **ACCOUNT)
        self.look(tablet, "/me/", "/sign-in/")
        tablet.sends("/sign-in/", **ACCOUNT)
        self.look(tablet, "/me/")

    def game_in_mid_turn(self, ada, bo, di):
        """Zoë shares Bo's device, and Di comes late. It stops with points set aside."""
        ada.host("Ada", preset="tavern").does("bot", strength="steady").does("options", timer=60)
        bo.at(ada.code).does("join", name="Bo").does("join", name="Zoë")
        ada.does("start")
        di.at(ada.code).does("join", name="Di")
        self.site.clock.advance(seconds=40)  # The host has more forms while someone is away.
        self.look(ada, ada.room)

        while not {"person", "bot"} <= {move["by"] for move in ada.record()["moves"]}:
            self.move([ada, bo], PRESETS["tavern"], "bank")
        while not (self.mover([ada, bo]) and ada.state()["turn_points"]):
            self.move([ada, bo], PRESETS["tavern"], "roll")
        self.look(ada, ada.room)
        return ada.code

    def move(self, browsers, rules, do):
        """Roll, and then `do` with the best keep. A bot is given a second to think."""
        assert not browsers[0].state()["over"], "The dice ended a game too soon. Try again."
        if mover := self.mover(browsers):
            if offered := keeps(mover.state()["dice"], rules):
                mover.moves(do, keep=max(offered, key=offered.get))
            else:
                mover.moves("roll")
        self.site.clock.advance(seconds=1)

    def mover(self, browsers):
        states = {browser: browser.state() for browser in browsers}
        return next(
            (one for one, state in states.items() if state["to_move"] in state["you"]), None
        )

    def look(self, browser, *paths):
        for path in paths:
            self.fields |= fields_on(path, browser.page(path))

    def exports(self, rooms):
        """What each browser can download, by its name and the path."""
        paths = {name: [f"/r/{code}/state.json" for code in rooms] for name in self.browsers}
        paths["bo"] += ["/games/all.json", "/games/all.csv"]
        for code in rooms:
            game = self.browsers["bo"].at(code).game.rstrip("/")
            paths["bo"] += [f"{game}.json", f"{game}.csv"]
        return {
            name + path: self.browsers[name].page(path) for name in paths for path in paths[name]
        }
