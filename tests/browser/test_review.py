"""Looking back on a game: its review, its replay and its files."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.chromium import DESKTOP, PHONE
from tests.history.games import rows
from tests.servers import manage

pytestmark = pytest.mark.slow

# Later turns are more of the same, and axe is slow over thousands of dice.
UNFOLD = """() => {
    for (const turn of document.querySelectorAll(".turns > :nth-child(n + 13)")) turn.remove();
    for (const details of document.querySelectorAll("details")) details.open = true;
}"""
ZOOMED = {"width": 320, "height": 333}  # as wide as a laptop's screen at 400%


@pytest.fixture(scope="module")
def crowd(backstage):
    return backstage(scenes.crowd)


def download(player, link, folder):
    with player.page.expect_download() as started:
        player.open(link)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def at_move(page, number):
    expect(page.locator("#move")).to_contain_text(f"Move {number} of")
    expect(page).to_have_url(re.compile(f"/moves/{number}/$"))


def test_a_bad_bank_is_graded_replayed_and_in_a_record_that_replay_verifies(
    lobby, server, tmp_path
):
    ada, bo = lobby("Ada", "Bo", preset="tavern", started=True)
    players = [{"Ada": ada, "Bo": bo}[name] for name in ada.state()["players"]]
    # The dice are the game's own, so that they can be checked. Whatever they are, it is bad to
    # bank one die of a first roll. In the rare turn with no 1 or 5, the player banks the best.
    while not {1, 5} & set((state := ada.state())["dice"]):
        mover = players[state["to_move"]]
        mover.bank_best() if state["dice"] else mover.roll()
    mover, face = players[state["to_move"]], 5 if 5 in state["dice"] else 1
    mover.dice.nth(state["dice"].index(face)).check()
    mover.move(re.compile(r"Bank \d"))
    bo.confirm("Resign", bo.member("Bo"))

    page = ada.page
    ada.open("Review this game")
    game = ada.state()["game"]
    ada.open("My choices")
    expect(page.locator(".pending")).to_have_count(0)
    ada.text("Grades and figures").click()
    verdict = re.compile(r"Banked (50|100) with 5 dice left\. .* was better: [\d.]+% to win")
    choice = page.locator(".costliest li", has_text=verdict)
    expect(choice.locator(".tag")).to_have_text(re.compile("Inaccuracy|Mistake|Blunder"))
    move = choice.get_by_role("link", name="Move").get_attribute("href")
    page.goto(game)
    ada.sees("The dice pass their check")

    ada.text("Share and keep").click()
    record = download(ada, "Record (JSON)", tmp_path)
    replayed = manage("replay", record, data_dir=server.data_dir)
    assert replayed.returncode == 0
    assert "Ada wins." in replayed.stdout and "Dice verified" in replayed.stdout

    bank = len(json.loads(record.read_text())["moves"]) - 1
    page.goto(move)
    at_move(page, bank)
    expect(page.locator(".judged")).to_contain_text(verdict)
    page.keyboard.press("ArrowLeft")
    at_move(page, bank - 1)
    assert [int(die.get_attribute("value")) for die in ada.dice.all()] == state["dice"]
    ada.open("First")
    at_move(page, 0)
    page.get_by_role("slider").fill(str(bank - 1))
    at_move(page, bank - 1)
    ada.button("Play").click()
    at_move(page, bank + 1)
    ada.sees("Ada wins!")
    expect(ada.button("Play")).to_be_visible()

    page.goto("/games/")
    everything = json.loads(download(ada, "Records (JSON)", tmp_path).read_text())
    assert everything == [json.loads(record.read_text())]


def test_a_download_is_dated_in_the_browsers_zone(crowd, new_player, tmp_path):
    days = set()
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # 25 hours apart
        reader = new_player(timezone_id=zone)
        reader.page.goto(crowd[0])
        reader.text("Share and keep").click()
        days.add(
            rows(download(reader, "CSV with semicolons", tmp_path).read_bytes(), ";")[0]["Date"]
        )
    assert len(days) == 2


def test_without_javascript_the_review_arrives_and_a_tap_on_a_chart_opens_its_move(
    crowd, new_player
):
    reader = new_player(java_script_enabled=False)
    page = reader.page
    page.goto(crowd[0])
    expect(page.get_by_role("heading", name="The race")).to_be_visible()
    expect(page.get_by_role("link", name="Turning point")).to_be_visible()
    page.locator(".taps").last.locator("a").nth(20).click()
    at_move(page, 20)
    reader.open("Next")
    at_move(page, 21)
    page.get_by_role("slider").press("Home")
    reader.submit("Go")
    at_move(page, 0)


def test_a_move_that_cannot_be_loaded_says_so_and_can_be_tried_again(crowd, new_player):
    reader = new_player()
    page = reader.page
    page.goto(f"{crowd[0]}moves/5/")
    page.context.set_offline(True)
    reader.open("Next")
    reader.sees("That move could not be loaded")
    page.context.set_offline(False)
    reader.open("Next")
    at_move(page, 6)
    expect(page.locator("#lost")).to_be_hidden()


def test_the_replays_dice_and_buttons_are_in_sight_on_a_wide_screen(crowd, new_player):
    page = new_player().page
    page.goto(f"{crowd[0]}moves/9/")
    expect(page.locator(".pending")).to_have_count(0)
    for size in ({"width": 844, "height": 390}, {"width": 568, "height": 320}, DESKTOP):
        page.set_viewport_size(size)
        expect(page.locator("#steps")).to_be_in_viewport(ratio=0.99)
        dice, buttons = (page.locator(part).bounding_box() for part in (".tray", "#steps"))
        assert dice["y"] + dice["height"] <= buttons["y"], size


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", DESKTOP)])
def test_every_page_is_accessible_and_fits_with_twelve_awkward_names(
    crowd, new_player, scheme, size
):
    game, room, cookies = crowd
    reader = new_player(cookies, color_scheme=scheme)
    page = reader.page
    paths = [
        game,
        f"{game}choices/",
        f"{game}moves/9/",
        f"{game}sheet/",
        "/games/",
        "/games/statistics/",
    ]
    for path in (*paths, f"{room}standings/"):
        page.set_viewport_size(size)
        page.goto(path)
        expect(page.locator(".pending")).to_have_count(0)
        page.evaluate(UNFOLD)
        assert (path, reader.violations(), reader.overflows()) == (path, [], False)
        page.set_viewport_size(ZOOMED)
        assert not reader.overflows(), path
