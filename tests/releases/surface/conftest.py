import pytest


@pytest.fixture(scope="package")
def site(new_site):
    with new_site(env={"TENK_RATE_LIMITS": "off"}) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def ada(site):
    """The host of a new room, under the Tavern rules."""
    site.dice.forget_rolls()
    return site.browser().host("Ada")


@pytest.fixture
def bo(site, ada):
    return site.browser(ada.code).does("join", name="Bo")


@pytest.fixture
def started(site, ada, bo):
    """Ada is to roll."""
    site.dice.will_roll("61")
    ada.does("start")


@pytest.fixture
def finished(site, ada, started):
    """Ada has won with her first roll. This is the game's path."""
    site.dice.will_roll("111111")
    return ada.moves("roll").moves("bank", keep=[1] * 6).game
