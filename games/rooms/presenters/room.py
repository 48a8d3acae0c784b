"""The page around the table, which differs by viewer."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.access import game_rights, roles, seat_rights
from games.access.offers import LASTING, allowed, why_not
from games.access.presence import Presence, presence_in
from games.access.roles import Who
from games.models import Person, Room, Seat
from games.rooms.chat.presenters import REACTIONS, Line, present_line
from games.rooms.chat.selectors import chat_in, last_chat_in, speaker_of
from games.rooms.forms.teams import MOST_TEAMS, WINS
from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.presenters.news import RulesNews, latest_change
from games.rooms.house_rules.presenters.words import in_plain_words, rules_name
from games.rooms.presenters.head_starts import head_starts_in_words
from games.rooms.presenters.match import MatchLine, present_match, who_starts
from games.rooms.presenters.newcomers import Newcomers, present_newcomers
from games.rooms.presenters.pace import Meanwhile, present_meanwhile
from games.rooms.presenters.presence import PresencePatch, present_presence
from games.rooms.presenters.you import You, classes_of, present_you
from games.rooms.selectors import removed_from, wins_in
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
    yours: bool  # to move for
    own: bool
    typed: bool  # and nobody's yet
    shares_with: list[Seat]  # whose devices may move for it too
    borrowers: list[Seat]  # to whom it could be lent
    may: list[str]  # of `offers.LASTING`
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
    newcomers: Newcomers
    removed: list[Seat]
    no_seat: str  # why this viewer cannot take another, if they cannot
    no_bot: str
    no_space: str  # why the game in progress takes no newcomer
    no_hints: str
    no_coach: str
    turning_point: str
    match: MatchLine | None
    starter: Seat | None
    full: bool
    inviting: bool  # The lobby's job is to bring others in.
    rules: HouseRules
    rules_news: RulesNews | None
    chat: list[Line]
    speaker: Seat | None
    meanwhile: Meanwhile | None

    reactions = REACTIONS
    bots = BOTS
    paces = PACES
    match_lengths = WINS

    @property
    def team_numbers(self) -> range:
        """The teams that the form offers: as many as could have two members, and those in use."""
        seats = [member.seat for member in self.members]
        most = max(2, min(MOST_TEAMS, len(seats) // 2), *(seat.team for seat in seats))
        return range(1, most + 1)

    @property
    def ahead(self) -> list[Seat]:
        return [member.seat for member in self.members if member.seat.head_start]


def present_room(room: Room, person: Person | None, draft: Draft) -> RoomPage:
    who = person.pk if person else None
    game, presence = room.playing, presence_in(room)
    you = present_you(room, person, presence)
    patch = present_presence(room, who, presence, last_chat_in(room))
    chat = chat_in(room, who) if you.seats else []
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
        host_seat=roles.owners_seat(room),
        members=members_of(room, who, presence),
        newcomers=present_newcomers(room, who, presence),
        removed=removed_from(room) if you.host else [],
        no_seat=why_not(seat_rights.check_new_seat, room, who),
        no_bot=why_not(seat_rights.check_new_bot, room, who),
        no_space=why_not(game_rights.check_space, game) if game else "",
        no_hints="" if you.hinted else why_not(game_rights.check_hints, room, who),
        no_coach=why_not(game_rights.check_coach, room, who),
        turning_point=turning_point(room),
        match=(match := present_match(room)),
        starter=who_starts(room, match),
        full=len(room.next_lineup) >= MOST_PLAYERS,
        inviting=bool(you.seats) and not room.game and not room.real_dice,
        rules=house_rules_of(room),
        rules_news=latest_change(room, you.seats),
        chat=[present_line(line) for line in chat],
        speaker=speaker_of(room, who),
        meanwhile=present_meanwhile(room, who),
    )


def turning_point(room: Room) -> str:
    game = room.game
    return where_it_turned(game) if game and game.finished else ""


def members_of(room: Room, who: Who, presence: Presence) -> list[Member]:
    wins = wins_in(room)
    return [_member(room, who, presence, seat, wins.get(seat.pk, 0)) for seat in room.seating]


def _member(room: Room, who: Who, presence: Presence, seat: Seat, wins: int) -> Member:
    game, people = room.playing, room.holders.people(seat)
    player = game.player_at(seat) if game else None
    return Member(
        seat,
        yours=who in room.holders.hands(seat),
        own=who in people,
        typed=not people and not seat.bot,
        shares_with=[one for one in room.roster if one.pk in (seat.typist_id, seat.borrower_id)],
        borrowers=seat_rights.possible_borrowers(room, seat),
        may=allowed(LASTING, room, who, presence, seat),
        keeps_score=room.real_dice and seat.host and seat.sitting_out,
        watching=not player if game else seat not in room.next_lineup,
        still_in=bool(game and player in game.still_in),
        to_move=bool(game and player == game.mover),
        wins=wins,
    )


def house_rules_of(room: Room) -> HouseRules:
    # A real-dice game that is reopened keeps its rules, whatever the room has chosen since.
    chosen = room.playing or room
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
