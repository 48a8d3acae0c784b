"""A club night and a match of teams, on people's own phones."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP
from tests.browser.player import Player

pytestmark = pytest.mark.slow

WORTH = {"Ada": 600, "Bo": 500, "Cy": 400, "Di": 300, "Eve": 200, "Fay": 100, "Gus": 50}


def state_of(player: Player):
    return player.page.request.get(f"{player.page.url.split('?')[0]}state.json").json()


def test_three_rounds_with_a_latecomer_a_leaver_paper_a_correction_and_a_restart(
    new_player, server
):
    olga = new_player()
    olga.page.goto("/")
    olga.open("Run an event")
    olga.page.get_by_label("The event’s name").fill("Club night")
    olga.page.get_by_label("Your name").fill("Olga")
    olga.page.get_by_label("Players at a table").select_option("3")
    olga.page.get_by_label("Real dice").check()
    assert olga.violations() == []
    olga.submit("Make the event")
    link = olga.page.get_by_label("Invite link").input_value()
    ada, bo = (new_player().join(link, name) for name in ("Ada", "Bo"))
    olga.text("Type or paste names").click()
    olga.page.get_by_label("Their names").fill("Cy\nDi\nEve\nFay")
    olga.submit("Add")
    projector = new_player(viewport=DESKTOP)
    projector.page.goto(f"{link}tv/")
    points, wins = Counter(), Counter()

    for number in (1, 2, 3):
        if number == 2:
            new_player().join(link, "Gus")
            server.kill()
            server.start()
        if number == 3:
            bo.open("My place")
            bo.confirm("Leave the event", bo.page)
        olga.page.goto(link)
        olga.submit(f"Draw round {number}")
        projector.sees(f"Round {number} · Who sits where")
        # Her page is the event's at first, and then that of her last table.
        with ada.going_live():
            ada.open("Open the table")
        tables = state_of(olga)["tables"]
        (names,) = [one["players"] for one in tables if ada.page.url.endswith(one["path"])]
        scores = {name: WORTH[name] for name in names}
        for turn, name in enumerate(names):
            if not turn:
                olga.confirm("Ring the bell", olga.page)
                ada.sees("Last round")
            ada.page.locator("#points").fill(str(WORTH[name]))
            ada.move("Bank")
        if number == 1:
            first, mended = state_of(ada)["game"], names[0]
            scores[mended] = 2500
            assert ada.violations() == olga.violations() == projector.violations() == []
        results = [scores]
        for table in (one for one in tables if one["players"] != names):
            olga.page.goto(f"{table['path']}scores/")
            results.append({name: 2 * WORTH[name] for name in table["players"]})
            for name, score in results[-1].items():
                olga.page.get_by_label(name, exact=True).fill(str(score))
            olga.submit("Hand them in")
        for result in results:
            points.update(result)
            wins[max(result, key=result.get)] += 1

    olga.page.goto(first)
    olga.page.locator(".sheet td a").first.click()
    olga.page.get_by_label("The right points").fill("2500")
    olga.submit("Correct it")
    if olga.button("Yes, make it 2500").is_visible():
        olga.submit("Yes, make it 2500")
    olga.page.goto(link)
    order = sorted(points, key=lambda name: (-points[name], -wins[name], name))
    found = [(one["name"], one["points"], one["wins"]) for one in state_of(olga)["standings"]]
    assert found == [(name, points[name], wins[name]) for name in order]
    expect(projector.page.locator(".lines bdi")).to_have_text(order)
    olga.submit("Show the winners")
    olga.sees(f"{mended} · 2,500")


def test_two_teams_play_a_match_to_its_end(lobby, script):
    ada, bo, cy, di = lobby("Ada", "Bo", "Cy", "Di", preset="tavern")
    teams = ada.setting("Teams")
    for name, team in zip(("Ada", "Bo", "Cy", "Di"), "1212", strict=True):
        teams.get_by_role("group", name=name).get_by_label(team).check()
    ada.submit("Save the teams")
    ada.set("Match", "2")
    di.sees("First to 2 wins")
    ada.start(script, 2)
    for game, players in enumerate([(ada, bo, cy), (bo,), (ada, bo, cy)]):
        if game:
            ada.submit("Play the next game")
        if game == 2:
            di.sees("The decider")
        for player in players:
            script.will_roll("111111" if player is players[-1] else "111523")
            player.roll()
            player.pick_best()
            if player is ada:
                expect(cy.picked).to_have_count(4)
            player.move("Bank")
        expect(di.page.locator(".seat.yours")).to_contain_text("Bo & Di")
    for player in (ada, cy):
        player.sees("You win!")
    bo.sees("Team Ada wins the match!")
    assert bo.violations() == []
