"""The page around the table, which differs by viewer."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.access import access
from games.access.access import Who
from games.access.offers import why_not
from games.access.presence import presence_in
from games.models import Game, Person, Room, Seat, SeatClaim
from games.rooms.chat.presenters import REACTIONS, Line, present_line
from games.rooms.chat.selectors import chat_in
from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.presenters.news import RulesNews, latest_change
from games.rooms.house_rules.presenters.words import in_plain_words, rules_name
from games.rooms.presenters.head_starts import head_starts_in_words
from games.rooms.presenters.pace import Meanwhile, present_meanwhile
from games.rooms.presenters.presence import PresencePatch, present_presence
from games.rooms.presenters.you import You, classes_of, present_you
from games.rooms.selectors import claims_in, removed_from, seats_claimed, wins_in
from games.rules.ruleset import preset_of
from games.rules.state import MOST_PLAYERS
from games.table.bots import BOTS, PACES
from games.table.presenters.arena import Draft, Viewpoint
from games.table.presenters.differences import from_classic
from games.table.presenters.ending import where_it_turned
from games.table.presenters.hints import advice_for
from games.table.presenters.pad import as_scored
from games.table.presenters.scoring import Combination, what_scores
from games.table.presenters.table import draw_table, layout_of


@dataclass(frozen=True)
class Member:
    seat: Seat
    yours: bool
    owner: bool
    keeps_score: bool  # and does not play
    watching: bool
    still_in: bool
    to_move: bool
    wins: int


@dataclass(frozen=True)
class HouseRules:
    name: str
    path: str  # of the page to send, for rules that are no mere preset
    differences: tuple[str, ...]  # from Classic
    in_words: list[str]
    scoring: list[Combination]
    real_dice: bool
    timer: int


@dataclass(frozen=True)
class RoomPage:
    table: SafeString
    layout: str
    classes: str  # which switch on this viewer's part of the table
    stalled: bool
    presence: PresencePatch
    you: You
    host_seat: Seat | None
    members: list[Member]
    claims: list[tuple[SeatClaim, list[Seat]]]  # unanswered, each with the seats that come along
    removed: list[Seat]
    no_seat: str  # why this viewer cannot take another, if they cannot
    no_bot: str
    no_space: str  # why the game in progress takes no newcomer
    no_hints: str
    no_coach: str
    turning_point: str
    full: bool
    rules: HouseRules
    rules_news: RulesNews | None
    chat: list[Line]
    meanwhile: Meanwhile | None

    reactions = REACTIONS
    bots = BOTS
    paces = PACES


def present_room(room: Room, person: Person | None, draft: Draft) -> RoomPage:
    who = person.pk if person else None
    game, wins, claims = room.playing, wins_in(room), claims_in(room)
    you = present_you(room, person, claims)
    chat = chat_in(room) if you.seats else []
    patch = present_presence(room, who, presence_in(room), chat[-1].pk if chat else 0)
    yours = [seat.pk for seat in you.seats]
    viewpoint = Viewpoint(yours, you.to_move, patch.facts, patch.notes, draft)
    mover = game and game.mover
    stalled = bool(mover and not mover.bot and f"away-{mover.seat_id}" in patch.facts)
    return RoomPage(
        table=draw_table(room, advice_for(game), viewpoint),
        layout=layout_of(room),
        classes=classes_of(room, you, stalled=stalled),
        stalled=stalled,
        presence=patch,
        you=you,
        host_seat=access.first_seat(room, room.owner_id),
        members=[_member(room, seat, who, wins.get(seat.pk, 0)) for seat in room.seating],
        claims=[
            (claim, seats_claimed(room, claim.seat)[1:])
            for claim in claims
            if not claim.refused and claim != you.claim
        ],
        removed=removed_from(room) if you.owner else [],
        no_seat=why_not(access.require_free_seat, room, who),
        no_bot=why_not(access.require_seat_for_bot, room, who),
        no_space=why_not(access.require_space, game) if game else "",
        no_hints="" if you.hinted else why_not(access.require_hints, room, who),
        no_coach=why_not(access.require_coach, room, who),
        turning_point=turning_point(room),
        full=len(room.next_lineup) >= MOST_PLAYERS,
        rules=_house_rules(room, game),
        rules_news=latest_change(room, you.seats),
        chat=[present_line(line) for line in chat],
        meanwhile=present_meanwhile(room, who, chat),
    )


def turning_point(room: Room) -> str:
    game = room.game
    return where_it_turned(game) if game and game.finished else ""


def _member(room: Room, seat: Seat, who: Who, wins: int) -> Member:
    game = room.playing
    player = game.player_at(seat) if game else None
    owner = seat == access.first_seat(room, room.owner_id)
    return Member(
        seat,
        yours=who is not None and seat.person_id == who,
        owner=owner,
        keeps_score=owner and access.only_keeps_score(room, room.owner_id),
        watching=not player if game else seat not in room.next_lineup,
        still_in=bool(game and player in game.still_in),
        to_move=bool(game and player == game.mover),
        wins=wins,
    )


def _house_rules(room: Room, game: Game | None) -> HouseRules:
    # A real-dice game that is reopened keeps its rules, whatever the room has chosen since.
    chosen = game or room
    rules = as_scored(chosen.ruleset) if chosen.real_dice else chosen.ruleset
    is_preset = preset_of(chosen.ruleset) and not chosen.rules_name
    return HouseRules(
        name=rules_name(chosen.ruleset, chosen.rules_name),
        path="" if is_preset else NamedRules.of(chosen).path,
        differences=from_classic(chosen.ruleset, real_dice=chosen.real_dice),
        in_words=[*in_plain_words(rules), *head_starts_in_words(room)],
        scoring=what_scores(chosen.ruleset),
        real_dice=chosen.real_dice,
        timer=0 if chosen.unhurried else chosen.timer,
    )
