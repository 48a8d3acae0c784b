"""A notice in its reader's words, and how notices stand on a device."""

import hashlib
import json
from dataclasses import asdict, dataclass
from math import ceil

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import clock
from games.history.selectors.history import one_for_each_seat
from games.language.numbers import number
from games.language.text import as_plain_text
from games.models import Device, Game, Notice, Player, Room, Subscription
from games.table.presenters.words import recent_in_words, with_full_stop

NAMES_SHOWN = 3


@dataclass(frozen=True)
class Message:
    """For the service worker."""

    title: str
    body: str
    url: str
    tag: str  # A notice replaces the last that has the same.

    @property
    def as_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)


@dataclass(frozen=True)
class Switches:
    known: list[str]  # a digest of each endpoint of this device, by which its script finds a change
    on: bool  # for this device, though its service may have forgotten it
    anywhere: bool  # on any of the person's devices
    possible: bool  # at this address
    offered: bool
    muted: bool


def tag_of(room: Room) -> str:
    return f"room{room.pk:08x}"


def present_message(notice: Notice) -> Message:
    room, game, who = notice.room, notice.game, notice.subscription.person_id
    url = settings.PUBLIC_URL + room.get_absolute_url()
    if game:
        theirs = [
            one for one in one_for_each_seat(game.lineup) if who in room.holders.awaited(one.seat)
        ]
        title = room.name or _title(game, theirs)
        return Message(title, _body(notice, game, theirs), url, tag_of(room))
    assert notice.claim
    question = _("Is this %(name)s? A new device asks for that seat.") % {"name": notice.claim.seat}
    return Message(room.name or _("Ten Thousand"), question, url, f"{tag_of(room)}-seat")


def present_switches(device: Device, room: Room | None, *, secure: bool) -> Switches:
    theirs = list(Subscription.objects.filter(person=device.person_id))
    here = [one for one in theirs if one.device_id == device.pk]
    known = [_digest(one.endpoint) for one in here if not one.gone]
    muted = bool(theirs and room and room.mutes.filter(person=device.person_id).exists())
    wanted = bool(room and room.unhurried) and not (here or muted or device.declined_notices)
    return Switches(known, bool(here), bool(theirs), secure, offered=secure and wanted, muted=muted)


def _digest(endpoint: str) -> str:
    return hashlib.sha256(endpoint.encode()).hexdigest()[:16]


def _title(game: Game, theirs: list[Player]) -> str:
    others = [str(player) for player in one_for_each_seat(game.lineup) if player not in theirs]
    names = ", ".join(others[:NAMES_SHOWN]) + "…" * (len(others) > NAMES_SHOWN)
    if not others:
        return _("Ten Thousand")
    # Translators: the title of a notice, such as “10,000 with Ada, Bo”.
    return _("%(game)s with %(names)s") % {"game": number(10000), "names": names}


def _body(notice: Notice, game: Game, theirs: list[Player]) -> str:
    """One or two sentences, each of which stands by itself."""
    shared = len(theirs) > 1
    match notice.kind:
        case Notice.Kind.RESULT:
            return _result(game, theirs)
        case Notice.Kind.STARTED:
            return _("The game has started.")
        case Notice.Kind.LAPSED if shared:
            return _("%(name)s’s turn ran out, and play has gone on.") % {"name": notice.seat}
        case Notice.Kind.LAPSED:
            return _("Your turn ran out, and play has gone on.")
        case Notice.Kind.STOOD_IN if shared:
            return _("A bot plays for %(name)s until they are back.") % {"name": notice.seat}
        case Notice.Kind.STOOD_IN:
            return _("A bot plays for you until you are back.")
        case Notice.Kind.FIRST:
            news = _("The game has started.")
        case Notice.Kind.NUDGE:
            news = _("%(name)s nudged you.") % {"name": notice.seat}
        case Notice.Kind.WARNING:
            news = _time_left(game)
        case _:
            news = _last_turn(game)
    turn = _("It is %(name)s’s turn.") % {"name": game.mover} if shared else _("It is your turn.")
    return f"{turn} {news}".strip()


def _last_turn(game: Game) -> str:
    if not game.recent:
        return ""
    words = recent_in_words(game.sides, game.recent_turns[-1], game.ruleset.dice)
    return as_plain_text(with_full_stop(words))


def _time_left(game: Game) -> str:
    assert game.due
    hours = max(1, ceil((game.due - clock.now()).total_seconds() / 3600))
    text = ngettext(
        "Time runs out within %(hours)d hour.", "Time runs out within %(hours)d hours.", hours
    )
    return text % {"hours": hours}


def _result(game: Game, theirs: list[Player]) -> str:
    if (index := game.state.winner) is None:
        return _("The game has ended with no winner.")
    winner, score = game.sides[index], number(game.state.players[index].score)
    if theirs and set(theirs) <= set(winner.members):
        # Translators: points is a final score, such as 10,250.
        return _("You win, with %(points)s!") % {"points": score}
    # Translators: points is a final score, such as 10,250.
    return _("%(name)s wins, with %(points)s.") % {"name": winner, "points": score}
