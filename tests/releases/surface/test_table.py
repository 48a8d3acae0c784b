import pytest

from tests.releases.surface.house_rules import HOUSE_RULES

pytestmark = pytest.mark.slow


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


def test_every_move_with_real_dice(ada):
    ada.host("Ada", real_dice="on").does("start")
    assert ada.moves("enter", points="1,250").state()["scores"] == [1250]
    assert ada.moves("undo").state()["scores"] == [0]


def test_the_socket_takes_moves_and_sends_tables(site, ada, bo, started):
    site.dice.will_roll("152346")
    mine, theirs, version = ada.socket(), bo.socket(), ada.state()["version"]
    theirs.send(do="roll", version=version)
    assert theirs.expect("error")["error"]
    mine.send(do="roll", version=version)
    mine.send(do="bank", version=version + 1, keep=[1, 5])
    assert "150" in theirs.table(version + 2)["html"]
    assert ada.state()["scores"] == [150, 0]
