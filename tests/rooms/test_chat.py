import pytest

from games.models import ChatLine
from games.rooms.chat.presenters import draw_line
from games.rooms.chat.selectors import find_line
from tests.support import Page, farkle, let_in, refused, seat, sees, start, stranger_to
from tests.visitor import Visitor


def test_chat_is_kept_for_the_rooms_members_only(seated):
    ada, bo = seated("Ada", "Bo")
    ada.does("say", text="Good luck 🍀")
    assert "Ada Good luck 🍀" in sees(bo)
    assert bo.client.get(f"{bo.url}poll.json").json()["presence"]["chat"]
    for outsider in (stranger_to(ada), Visitor(ada.code)):
        assert "Good luck" not in sees(outsider, f"{ada.url}?panel=chat")
        assert not outsider.client.get(f"{ada.url}poll.json").json()["presence"]["chat"]
        refused(outsider, "say", 403, "Join the room first.", text="Hello")


def test_a_message_can_have_500_characters_and_a_longer_one_is_not_lost(seated):
    (ada,) = seated("Ada")
    ada.does("say", text="🎲" * 500)
    assert ChatLine.objects.get().text == "🎲" * 500
    reply = refused(ada, "say", 400, "500 characters at most. That has 501.", text="x" * 501)
    assert Page(reply).value("text") == "x" * 501


@pytest.mark.parametrize("text", ["", " \n ", "\u200b", "\x00"])
def test_a_message_must_say_something(seated, text):
    refused(*seated("Ada"), "say", 400, "Type a message first.", text=text)


def test_text_stays_text(seated, saved):
    (ada,) = seated("<i>Ada")
    text = '<img src=x onerror="alert(1)"> &amp; {{ 7 }} %(name)s'
    with saved() as events:
        ada.does("say", text=text)
    assert f"<i>Ada {text}" in sees(ada)
    (event,) = events
    pushed = draw_line(find_line(event.line_id))
    assert "&lt;img" in pushed
    assert "<img" not in pushed


def test_chat_does_not_make_a_move_stale(playing):
    ada, bo = playing("Ada", "Bo")
    version = ada.state()["version"]
    bo.does("say", text="👏")
    assert ada.try_move("roll", version=version).status_code == 302


def test_a_shared_device_speaks_as_the_seat_named_or_else_the_one_to_move(seated, script):
    ada, bo = seated("Ada", "Bo")
    ada.join("Al").does("say", text="one")
    start(script, ada, 3)
    farkle(script, ada)
    farkle(script, bo)
    ada.does("say", text="two")
    ada.does("say", text="three", seat=seat("Ada"))
    ada.does("say", text="four", seat=seat("Bo"))
    assert "Ada one Al two Ada three Al four" in sees(bo)


def test_a_room_keeps_only_its_latest_lines(seated, monkeypatch):
    monkeypatch.setattr("games.table.announcements.LINES_KEPT", 3)
    (cy,), (ada, _) = seated("Cy"), seated("Ada", "Bo")
    cy.does("say", text="Elsewhere")
    for text in "1234":
        ada.does("say", text=text)
    kept = ChatLine.objects.order_by("pk").values_list("text", flat=True)
    assert list(kept.all()) == ["Elsewhere", "2", "3", "4"]
    ada.does("remove", seat=seat("Bo"))
    assert list(kept.all()) == ["Elsewhere", "3", "4", ""]


def test_chat_is_read_only_from_the_time_of_being_a_member(seated):
    ada, bo = seated("Ada", "Bo")
    ada.does("say", text="Before Cy")
    cy = Visitor(ada.code).join("Cy")
    ada.does("remove", seat=seat("Bo"))
    ada.does("say", text="Without Bo")
    ada.does("let-back", seat=seat("Bo"))
    bo.join("Bo")
    new_phone = let_in(ada, "Cy")
    ada.does("say", text="Hello all")

    def reads(visitor):
        return [line for line in ("Before Cy", "Without Bo", "Hello all") if line in sees(visitor)]

    assert reads(ada) == ["Before Cy", "Without Bo", "Hello all"]
    assert reads(cy) == ["Without Bo", "Hello all"]
    assert reads(bo) == reads(new_phone) == ["Hello all"]


def test_a_shared_device_goes_on_speaking_as_whoever_spoke_last(seated):
    (ada,) = seated("Ada")
    ada.join("Al").does("say", text="one", seat=seat("Al"))
    assert ada.page().context["page"].speaker.name == "Al"
    ada.does("say", text="two")
    assert "Al one Al two" in sees(ada)
