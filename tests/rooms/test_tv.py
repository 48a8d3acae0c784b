from tests.support import Page, bank, nothing_changes, sees, start, win
from tests.visitor import Visitor


def test_it_invites_then_follows_then_shows_the_result(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    tv, path = Visitor(), f"{ada.url}tv/"
    with nothing_changes():
        assert 'class="qr"' in tv.client.get(path).text
    assert "Bo" in sees(tv, path)
    start(script, ada)
    bank(script, ada)
    assert "Ada banked 1,000" in sees(tv, path)
    assert 'class="qr"' not in tv.client.get(path).text
    win(script, bo)
    assert "Bo wins!" in sees(tv, path)
    assert "Bo took the lead for good in turn 1" in sees(tv, path)


def test_on_the_hosts_own_computer_it_has_no_seat_form_or_chat(playing):
    ada, bo = playing("Ada", "Bo")
    bo.does("say", text="Just between us")
    page = ada.client.get(f"{ada.url}tv/")
    assert "form" not in [tag for tag, _attrs in Page(page).elements]
    assert "Just between us" not in page.text
    presence = ada.client.get(f"{ada.url}tv/poll.json").json()["presence"]
    assert (presence["yours"], presence["chat"]) == ("", 0)


def test_a_replaced_link_leads_only_members_to_the_new_one(seated):
    (ada,) = seated("Ada")
    path = f"{ada.url}tv/"
    ada.does("new-link")
    assert Visitor().client.get(path).status_code == 404
    assert ada.client.get(path).url.endswith("/tv/")
