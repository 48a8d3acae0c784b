from tests.releases.surface.claims import holds
from tests.releases.surface.test_rooms import HOUSE_RULES


def first_mover(site, browser):
    """Who or what makes a game's first move, while this browser only looks on."""
    return site.passes_time_until(lambda: browser.record()["moves"])[0]["by"]


@holds("/r/<code>/move/ do keep version")
def test_every_move_with_the_servers_dice(site, ada, bo):
    site.dice.will_roll("61", "111234", "523")
    ada.does("rules", **HOUSE_RULES).does("start")
    stale = ada.state()["version"]
    ada.moves("roll").moves("roll", keep=[1, 1, 1]).moves("bank", keep=[5])
    assert bo.post("move", do="roll", version=stale).status_code == 409
    site.dice.will_roll("111523", "23", "46", "223346")
    bo.moves("roll").moves("bank", keep=[1, 1, 1, 5])
    ada.moves("piggyback").moves("call")
    bo.moves("roll").moves("pass")
    ada.moves("skip")
    assert ada.state()["scores"] == [350, 350]
    played = " ".join(move["do"] for move in ada.record()["moves"])
    assert played == "roll roll bank roll bank piggyback call roll pass skip"


@holds("/r/<code>/move/ points")
def test_every_move_with_real_dice(ada):
    ada.does("options", real_dice="on").does("start")
    assert ada.moves("enter", points="1,250").state()["scores"] == [1250]
    assert ada.moves("undo").state()["scores"] == [0]


@holds("/ws/r/<code>/")
def test_the_socket_takes_moves_and_sends_tables(site, ada, bo, started):
    site.dice.will_roll("152346")
    mine, theirs, version = ada.socket(), bo.socket(), ada.state()["version"]
    theirs.send(do="roll", version=version)
    assert theirs.expect("error")["error"]
    mine.send(do="roll", version=version)
    mine.send(do="bank", version=version + 1, keep=[1, 5])
    assert "150" in theirs.table(version + 2)["html"]
    assert ada.state()["scores"] == [150, 0]


@holds("/r/<code>/options/ timer")
def test_the_timer(site, ada):
    ada.does("join", name="Cy").does("options", timer=15).does("start")
    assert first_mover(site, ada) == "timer"


@holds("/r/<code>/stand-in/ seat")
def test_a_bot_stands_in(site, ada, bo):
    site.dice.will_roll("16")
    ada.does("start")
    site.clock.advance(minutes=5)
    ada.does("stand-in", seat=ada.seat("Bo"))
    assert first_mover(site, ada) == "bot"


@holds("/r/<code>/seat/ seat")
def test_dealing_a_newcomer_in(site, ada, started):
    site.browser(ada.code).does("join", name="Cy").does("join", name="Di")
    assert ada.does("seat", seat=ada.seat("Di")).state()["players"] == ["Ada", "Bo", "Di"]


@holds("/r/<code>/resign/ seat")
def test_resigning(ada, started):
    assert ada.does("resign", seat=ada.seat("Ada")).state()["winner"] == 1


@holds("/r/<code>/end/")
def test_ending_a_game(ada, started):
    state = ada.does("end").state()
    assert (state["over"], state["winner"]) == (True, None)
