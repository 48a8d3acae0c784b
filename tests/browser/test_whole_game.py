"""From an invite link to the history page."""

import re

from playwright.sync_api import expect

FARKLE = "223346"
# A bot's pick shows for under a second, so the page notes what it made of each.
NOTE_PICKS = """
  window.picks = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("open", () => this.addEventListener("message", ({ data }) => {
        const picked = document.querySelectorAll(".tray input:checked");
        if (JSON.parse(data).picked) picks.push(picked.length);
      }));
    }
  };
"""


def test_three_browsers_play_classic_to_its_winner_and_find_it_in_their_history(invited, script):
    ada, bo, cy = players = invited("Ada", "Bo", "Cy")
    expect(ada.page.locator(".seat .name")).to_have_text(["Ada", "Bo", "Cy"])
    script.will_roll("646", "53")
    ada.submit("Start the game")
    for player in players:
        player.sees("Ada starts")
        expect(player.page.locator(".roll-off .die")).to_have_count(2)  # who had tied

    script.will_roll("111234", "523")
    ada.roll()
    ada.pick_best()
    ada.move("Roll 3 dice 2 in 7 to lose 1,000")
    ada.page.reload()
    assert [die.get_attribute("value") for die in ada.dice.all()] == ["5", "2", "3"]
    ada.move("Bank 1,050")
    expect(cy.seat("Ada")).to_contain_text("1,050")

    script.will_roll("155234", "2346")
    bo.roll()
    bo.dice.nth(1).check()
    bo.dice.nth(2).check()
    expect(bo.button("Bank 100 Needs 750 in one roll")).to_be_disabled()
    bo.roll()
    ada.sees("Bo farkled and lost 100")
    expect(ada.page.locator(".last .die")).to_have_count(4)

    script.will_roll("111111", "123456")
    cy.roll()
    cy.pick_best()
    cy.move("Roll 6 dice 1 in 43 to lose 8,000")
    bo.sees("Hot dice!")
    cy.bank_best()
    ada.sees("Last round! You need 10,000 more to lead")

    script.will_roll("123346", FARKLE)
    ada.roll()
    ada.pick_best()
    cy.sees("Last round! 9,900 more to lead")
    ada.button("Bank 100 Loses the game").click()
    ada.sees("Bank all the same?")
    ada.move("Yes, bank 100")
    bo.roll()
    for player in players:
        player.sees("You win!" if player is cy else "Cy wins!")
        player.page.goto("/games/")
        player.page.locator(f"a[href='{ada.state()['game']}']").first.click()
        player.sees("11,000")
        expect(player.page.get_by_role("heading", level=1)).to_contain_text("Cy")


def test_play_again_keeps_the_link_and_the_tally(table, script):
    ada, bo = table("Ada", "Bo", preset="tavern")
    script.will_roll("111111")
    ada.roll()
    ada.bank_best()
    expect(bo.page.locator(".tally li")).to_have_text(
        ["Ada 1 win", "Bo 0 wins"], use_inner_text=True
    )
    ada.start(script, 2)
    bo.sees("Ada starts")
    assert bo.page.url == ada.link
    assert bo.state()["scores"] == [0, 0]


def test_a_game_can_be_finished_without_javascript(invited, script):
    ada, bo = invited("Ada", "Bo", preset="tavern", java_script_enabled=False)
    ada.page.goto(f"{ada.link}?panel=paused")
    ada.start(script, 2)
    script.will_roll("152346", "111123", FARKLE[:2], "111111")
    ada.submit("Roll 6 dice")
    ada.dice.nth(2).check()
    ada.submit("Bank")
    ada.sees("Every die you keep must score.")
    for die in ada.dice.all():
        die.check()
    ada.submit(re.compile("Roll again"))
    for die in ada.dice.all()[:4]:
        die.check()
    ada.submit(re.compile("Roll again"))
    bo.submit("Roll 6 dice")  # his page refreshed itself
    for die in bo.dice.all():
        die.check()
    bo.submit(re.compile("Bank"))
    ada.sees("Bo wins!")


def test_the_host_edits_the_rules_and_every_setting_is_playable(lobby, script):
    ada, bo = lobby("Ada", "Bo")
    ada.change_rules()
    ada.page.get_by_label("Play to").fill("5.025")
    ada.page.get_by_label("Farkle is called").check()
    ada.text("Keeping and banking").click()
    ada.page.get_by_label("Piggyback").check()
    ada.page.get_by_label("Points to get on the board").fill("0")
    ada.submit("Save the rules")
    ada.sees("“Play to” must be a multiple of 50")
    ada.page.get_by_label("Play to").fill("5 000")
    ada.submit("Save the rules")
    bo.sees("Play to 5,000.")
    ada.start(script, 2)

    script.will_roll(FARKLE, "123346", "23346")
    ada.roll()
    ada.move("Call it")
    ada.bank_best()
    bo.move("Piggyback, 5 dice")
    bo.move("Pass the dice")
    ada.sees("Bo farkled and lost 100")


def test_a_game_against_the_computer_starts_at_once_and_has_hints(new_player, script):
    ada = new_player()
    script.will_roll("16", "111234")
    ada.page.add_init_script(NOTE_PICKS)
    ada.page.goto("/")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.choose_rules("tavern")
    ada.text("Play the computer").click()
    with script.clock_stopped(), ada.going_live():
        ada.submit(re.compile("Oracle"))
    ada.sees("Oracle banked 1,000")
    assert ada.page.evaluate("picks") == [3]  # its pick was shown before it moved
    expect(ada.page.locator(".last .die")).to_have_count(3)  # and stays until the next roll
    script.will_roll("111111")
    ada.roll()
    expect(ada.page.locator(".advice")).to_contain_text("Bank 8,000")
    expect(ada.page.locator(".advice")).to_be_in_viewport(ratio=1)
    ada.page.locator("#hint summary").click()
    best = ada.page.locator(".hint li").first
    expect(best).to_contain_text("Bank 8,000")
    expect(best).to_contain_text("100% to win")
    ada.bank_best()
    ada.sees("You win!")


def test_copy_works_without_the_clipboard_of_a_secure_page(new_player):
    ada = new_player()
    ada.page.add_init_script("delete Navigator.prototype.clipboard")
    ada.create_room("Ada")
    ada.sees("This link only works on this computer.")
    ada.button("Copy").click()
    ada.sees("Copied!")
    ada.open("Chat")
    ada.page.get_by_label("Message", exact=True).press("Control+v")
    expect(ada.page.get_by_label("Message", exact=True)).to_have_value(ada.link)


def test_a_typed_code_leads_to_the_room(lobby, new_player):
    (ada,) = lobby("Ada")
    bo = new_player()
    bo.page.goto("/")
    bo.text("Got an invite?").click()
    bo.page.get_by_label("Room code or link").fill("not a code")
    bo.submit("Join")
    expect(bo.page.get_by_text("There is no room with that code.")).to_be_in_viewport()
    bo.page.get_by_label("Room code or link").fill(ada.page.locator(".code").inner_text().lower())
    bo.submit("Join")
    bo.sees("Ada invites you to play")
    assert ada.state()["players"] == ["Ada"]
