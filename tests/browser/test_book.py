"""The scorekeeper's phone: correcting a box, counting dice, and bringing old games in."""

import pytest
from playwright.sync_api import expect

from tests.book.keeping import CASES

pytestmark = pytest.mark.slow


def test_a_box_is_tapped_and_corrected_and_another_phone_sees_it(table):
    ada, bo = table("Ada", "Bo", real_dice=True, preset="tavern")
    for points in ("450", "300", "600"):
        ada.page.locator("#points").fill(points)
        ada.move("Bank")
    bo.page.locator(".paper a", has_text="+450").click()
    bo.page.get_by_label("The right points").fill("550")
    assert bo.violations() == []
    bo.submit("Correct it")
    for player in (ada, bo):
        expect(player.seat("Ada")).to_contain_text("1,150")
        expect(player.page.locator(".paper .corrected")).to_contain_text("was 450 · Bo")


def test_adding_up_counts_the_dice_left_and_shows_their_risk(table):
    (ada,) = table("Ada", real_dice=True)
    left, one = ada.page.locator("#left"), ada.page.locator("[data-add='100'][data-dice='1']")
    ada.text("Add up combinations").click()
    for _tap in range(2):
        one.click()
    expect(left).to_have_text("4 dice left. A roll is 1 in 6 to farkle.", use_inner_text=True)
    for _tap in range(4):
        one.click()
    expect(left).to_contain_text("Hot dice")
    ada.page.locator("#points").fill("750")
    expect(left).to_have_text("")


def test_a_spreadsheet_is_previewed_imported_read_by_an_aunt_and_undone(lobby, new_player):
    (ada,) = lobby("Ada")
    ada.open("More")
    for link in ("Our book", "Old games and the book"):
        ada.open(link)
    ada.text("Import a spreadsheet or records").click()
    ada.page.get_by_label("A file").set_input_files(CASES / "german-excel.csv")
    ada.submit("Show what it holds")
    ada.sees("New to this room: Bo, Zoë")
    assert ada.violations() == []
    ada.submit("Add 4 games")
    ada.text("A link to the book").click()
    ada.submit("Make a link")
    assert ada.violations() == []

    aunt = new_player()
    aunt.page.goto(ada.page.get_by_label("Link to the book").input_value())
    for link, words in (("All time", "37,850 points"), ("Zoë", "Won 1 of 3 games")):
        aunt.open(link)
        aunt.sees(words)
        assert aunt.violations() == []

    ada.text("What has been added").click()
    ada.confirm("Undo", ada.page.locator("#imports li"))
    aunt.page.go_back()
    aunt.page.reload()
    aunt.sees("No standings yet")


def test_only_an_import_may_be_a_large_request(lobby):
    (ada,) = lobby("Ada")
    token = ada.page.locator("[name=csrfmiddlewaretoken]").first.input_value()

    def post(page, size):
        text = b"Date,Ada,Bo\n2025-01-05,1,2" + b"\n" * size
        file = {"name": "games.csv", "mimeType": "text/csv", "buffer": text}
        form = {"csrfmiddlewaretoken": token, "file": file, "sure": "on", "text": "hello"}
        return ada.page.request.post(ada.link + page, multipart=form, max_redirects=0).status

    assert [post("import/", size) for size in (200_000, 22 * 2**20)] == [302, 413]
    assert [post("say/", size) for size in (200, 200_000)] == [302, 413]
