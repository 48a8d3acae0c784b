"""Telling a room that its rules have changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.text import named, sentence
from games.models import ChatLine, Room, Seat
from games.rooms.house_rules.named import NamedRules, read_token
from games.rooms.house_rules.presenters.words import PRESET_WORDS, rules_name
from games.rules.variations import Settings, unlike_classic
from games.table.presenters.differences import differences
from games.web.refusals import Malformed


@dataclass(frozen=True)
class RulesNews:
    headline: str
    changes: list[str]


def present_change(
    line: ChatLine, *, real_dice: bool, own: bool = False, since: Sequence[Settings] = ()
) -> RulesNews:
    """Word a change, and all that is new `since` some earlier rules: with `own`, for its maker."""
    details = line.details
    assert details
    scored = {"opening_in": "turn"} if real_dice else {}  # as the pad counts it
    told: dict[str, str] = {}
    for before in (*since, details["before"]):
        told |= differences({**before, **scored}, details["after"] | scored)
    changes = list(told.values())
    name = details["name"] or (details["preset"] and PRESET_WORDS[details["preset"]][0])
    if own and name:
        # Translators: "rules" is the name of a set of rules.
        text = _("Saved, and everyone is told. You now play “%(rules)s”.")
    elif own:
        text = _("Saved, and everyone is told.")
    elif name and changes:
        text = _("%(name)s changed the rules to “%(rules)s”.")
    elif name:
        text = _("%(name)s named the rules “%(rules)s”.")
    else:
        text = _("%(name)s changed the rules.")
    return RulesNews(sentence(text, line.seat, rules=named(name or "")), changes)


def changes_since(seen: str, now: NamedRules) -> list[str]:
    """List what has changed since a page was opened on the rules of the token `seen`."""
    try:
        before = unlike_classic(read_token(seen).rules)
    except Malformed:
        before = {}
    changes = differences(before, unlike_classic(now.rules))
    return list(changes.values()) or [rules_name(now.rules, now.name)]


def latest_change(room: Room, yours: list[Seat]) -> RulesNews | None:
    """Return all that has changed since the last game, for those who were in the room then."""
    if room.playing or not yours:
        return None
    lines = room.chat.filter(kind=ChatLine.Kind.RULES, at__gte=yours[0].arrived)
    changes = [
        (line, line.details["before"])
        for line in lines.select_related("seat").order_by("pk")
        if line.details and line.details["since_game"] == room.game_id
    ]
    if not changes:
        return None
    last, since = changes[-1][0], [before for _line, before in changes]
    return present_change(last, real_dice=room.real_dice, own=last.seat in yours, since=since)
