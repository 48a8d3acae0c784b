"""A small game night, played over HTTP. The dice are the games' own, so their seeds check out."""

from games.rules import PRESETS, Ruleset
from games.rules.scoring import keeps

JSON = "application/json"
ACCOUNT = {"username": "ada", "password": "six dice on green felt"}
CHAT = {"ada": "Good game, everyone!", "bo": "Revanche? Ça va être à moi 🎲"}
HOUSE_RULES = Ruleset(target=1500, opening=0, two_triplets=2500, six_of_a_kind_wins=True)
RULES_NAME = "Omas Regeln"
BROWSERS = ("ada", "bo", "cy", "di", "tablet", "eve", "gran", "hal", "ivy")


class Night:
    def __init__(self, site, push_service):
        self.site, self.push_service = site, push_service
        self.browsers = {name: site.browser() for name in BROWSERS}

    def play(self):
        """Returns what the tests must know besides the dump and the exports."""
        ada, bo, cy, di, tablet, eve, gran, hal, ivy = self.browsers.values()
        more_rooms = {
            "daily": self.daily(eve),
            "family": self.family_pad(eve, gran),
            "hosted": self.second_host(hal, ivy),
            "slow": self.slow_game(hal, eve),
        }
        phone, mum = self.subscribe(eve), eve.at(more_rooms["family"]).seat("Mum")
        old_link = self.reviewed_game(ada, bo, cy, di)
        rooms = {"reviewed": ada.code}
        rooms["pad"] = self.score_pad(bo, tablet)
        self.account(ada, tablet)
        rooms["playing"] = self.game_in_mid_turn(ada, bo, di)
        return {
            "rooms": rooms,
            "more_rooms": more_rooms,
            "rules_name": RULES_NAME,
            "phone": {"site_key": phone.site_key, "secret": phone.secret},
            "old_link": old_link,
            "sign_in_link": bo.makes_link(),
            "key": ivy.asks_for("/me/key/"),
            "seat_link": eve.asks_for(f"/r/{more_rooms['family']}/seat-link/", seat=mum),
            "account": ACCOUNT,
            "chat": list(CHAT.values()),
            "cookies": {name: browser.cookies for name, browser in self.browsers.items()},
            "ended": self.site.clock.now().isoformat(),
        }

    def daily(self, eve):
        eve.at(eve.submit("/daily/", name="Eve").headers["Location"].split("/")[2])
        self.finish([eve], PRESETS["ten_rounds"])
        return eve.code

    def family_pad(self, eve, gran):
        """Eve only keeps the score, for two names that she typed. Gran's own phone then asks."""
        eve.host("Eve", keep_score="on").does("add", names="Mum, Gran").does("start")
        eve.moves("enter", points=500).moves("enter", points=4000, sure=4000)
        assert eve.state()["winner"] == 1
        self.site.clock.advance(minutes=5)
        gran.at(eve.code).does("join", name="Gran")
        return eve.code

    def second_host(self, hal, ivy):
        """Kit shares Ivy's device. After their game Hal makes Ivy a host too."""
        ivy.at(hal.host("Hal").code).does("join", name="Ivy").does("join", name="Kit")
        hal.does("start")
        self.finish([hal, ivy], PRESETS["tavern"])
        hal.does("appoint", seat=hal.seat("Ivy"), host="on")
        return hal.code

    def slow_game(self, hal, eve):
        """Over days, under rules with a name. It stops as Hal is to roll."""
        hal.host("Hal", pace="unhurried", turn_limit=7)
        eve.at(hal.code).does("join", name="Eve")
        hal.does("rules", **vars(HOUSE_RULES) | {"target": 20000}, rules_name=RULES_NAME)
        hal.does("start")
        while not (hal.record()["moves"] and self.mover([hal]) and not hal.state()["dice"]):
            self.move([hal, eve], HOUSE_RULES, "bank")
        return hal.code

    def subscribe(self, browser):
        asked = browser.http.get(f"{self.site.url}/me/notices/", headers={"Accept": JSON})
        phone = self.push_service.new_phone(asked.json()["key"])
        browser.sends("/me/notices/", subscription=phone.as_json)
        return phone

    def reviewed_game(self, ada, bo, cy, di):
        """Under house rules. Afterwards there is chat, and much for the room to announce."""
        code = ada.host("Ada").code
        bo.at(code).does("join", name="Bo")
        ada.does("rules", **vars(HOUSE_RULES)).does("start")
        self.finish([ada, bo], HOUSE_RULES)
        ada.awaits_review(ada.game)

        self.site.browser(code).does("join", name="Di")  # on a phone that is then lost
        self.site.clock.advance(minutes=5)
        di.at(code).sends(ada.asks_for(f"{ada.room}seat-link/", seat=ada.seat("Di")))
        for name, text in CHAT.items():
            self.browsers[name].does("say", text=text)
        cy.at(code).does("join", name="Cy")
        ada.does("remove", seat=ada.seat("Cy"))
        ada.does("new-link").does("hand-over", seat=ada.seat("Bo"))
        return code

    def score_pad(self, bo, tablet):
        bo.host("Bo", preset="classic", real_dice="on")
        tablet.at(bo.code).does("join", name="Flo")
        bo.does("start")
        for points in (1050, 0, 3500):
            bo.moves("enter", points=points)
        bo.moves("undo").moves("enter", points=350)
        return bo.code

    def account(self, ada, tablet):
        """Ada signs in on Flo's tablet, which leaves Flo waiting there."""
        ada.me("account", **ACCOUNT)
        tablet.sends("/sign-in/", **ACCOUNT)

    def game_in_mid_turn(self, ada, bo, di):
        """Zoë shares Bo's device, and Di comes late. It stops with points set aside."""
        ada.host("Ada", preset="tavern").does("bot", strength="steady").does("options", timer=60)
        bo.at(ada.code).does("join", name="Bo").does("join", name="Zoë")
        ada.does("start")
        di.at(ada.code).does("join", name="Di")

        while not {"person", "bot"} <= {move["by"] for move in ada.record()["moves"]}:
            self.move([ada, bo], PRESETS["tavern"], "bank")
        while not (self.mover([ada, bo]) and ada.state()["turn_points"]):
            self.move([ada, bo], PRESETS["tavern"], "roll")
        return ada.code

    def finish(self, browsers, rules):
        while not browsers[0].state()["over"]:
            self.move(browsers, rules, "bank")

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

    def exports(self, facts):
        """What each browser can download, by its name and the path."""
        rooms = facts["rooms"].values()
        paths = {name: [f"/r/{code}/state.json" for code in rooms] for name in BROWSERS[:5]}
        shared = [code for name, code in facts["more_rooms"].items() if name != "daily"]
        paths |= {name: [f"/r/{code}/state.json" for code in shared] for name in BROWSERS[5:]}
        for name in ("ada", "bo", "eve", "hal", "ivy"):
            paths[name] += ["/games/all.json", "/games/all.csv"]
        for code in rooms:
            game = self.browsers["bo"].at(code).game.rstrip("/")
            paths["bo"] += [f"{game}.json", f"{game}.csv"]
        return {
            name + path: self.browsers[name].page(path) for name in paths for path in paths[name]
        }
