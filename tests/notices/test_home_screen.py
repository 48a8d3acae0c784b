"""An icon on an iPhone's home screen has cookies of its own."""

import pytest

from tests.fixtures import site, solves  # noqa: F401
from tests.support import Page, reply_lost, sees
from tests.visitor import Visitor


def start_url(visitor, agent="Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"):
    reply = visitor.client.get("/manifest.webmanifest", headers={"User-Agent": agent})
    assert "no-store" in reply["Cache-Control"]
    return reply.json()["start_url"]


def test_the_icon_arrives_as_the_same_player_once(seated):
    (ada,) = seated("Ada")
    assert start_url(ada, "Android") == start_url(Visitor()) == "/"
    url, icon, copy = start_url(ada), Visitor(ada.code), Visitor(ada.code)
    assert "Play as Ada on this device?" in sees(icon, url)
    assert icon.state()["you"] == []
    icon.client.post(url)
    assert icon.state()["you"] == ada.state()["you"] == [0]
    assert icon.client.get(url).url == "/"
    copy.client.post(url)
    assert copy.state()["you"] == []


@pytest.mark.parametrize("spoilt", ["late", "signed out", "altered", "nonsense"])
def test_a_link_that_no_longer_holds_says_what_to_do(seated, script, spoilt):
    (ada,) = seated("Ada")
    url, icon = start_url(ada), Visitor(ada.code)
    if spoilt == "late":
        script.advance(24 * 3600)
    elif spoilt == "signed out":
        ada.me("sign-out")
    else:
        url = url.replace(".", ".9", 1) if spoilt == "altered" else f"/link/{'9' * 30}/icon/"
    assert "add the site to the home screen again" in Page(icon.client.post(url, follow=True)).text
    assert icon.state()["you"] == []


def test_a_lost_reply_does_not_spend_it(seated):
    (ada,) = seated("Ada")
    url, icon = start_url(ada), Visitor(ada.code)
    icon.client.get(url)
    with reply_lost(icon):
        icon.client.post(url)
    assert "Play as Ada on this device?" in sees(icon, url)
    icon.client.post(url)
    assert icon.state()["you"] == [0]
