import pytest

from tests.support import Page, bank, refused, rules_form, sees, start


@pytest.fixture
def behind(seated, script):
    """Bo has the last turn, and three 1s that are not enough."""
    ada, bo = seated("Ada", "Bo")
    ada.does("rules", **rules_form(target=1000))
    ada.does("options", hints="True")
    start(script, ada)
    bank(script, ada, "111123", "1111")
    script.will_roll("111234")
    bo.move("roll")
    return bo


def test_a_page_is_asked_first(behind):
    refused(behind, "move", 409, "it loses the game", do="bank", keep=list("111"), sure="")
    asked = Page(behind.try_move("bank", "111", sure=""))
    assert behind.move("bank", "111", sure=asked.value("sure"))["winner"] == 0


def test_a_program_is_taken_at_its_word(behind):
    assert behind.move("bank", "111")["winner"] == 0


def test_it_is_never_hinted_as_safe(behind):
    assert "Bank 1,000 Loses the game" in sees(behind)
    assert "No risk" not in sees(behind)
