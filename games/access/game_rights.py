"""Who may do what to a game. Each `check_` raises a refusal, or lets the action go ahead."""

from collections.abc import Callable
from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from games.access import roles
from games.access.presence import LONG_AWAY, PATIENCE, Presence
from games.access.roles import Who
from games.models import By, Game, Person, Player, Room, Seat
from games.rules.order import close, join
from games.rules.reasons import IllegalMove
from games.rules.state import MOST_PLAYERS, State
from games.web.refusals import Forbidden, Refused, reason

NUDGE_EVERY = timedelta(hours=12)
RESTING = timedelta(hours=1)  # after its last entry, when a score pad closes to later arrivals


def require_game(room: Room) -> Game:
    if room.playing:
        return room.playing
    raise Refused(_("The game is over.") if room.game else _("The game has not started yet."))


# Beginning and ending


def check_start(room: Room, who: Who, presence: Presence) -> list[Seat]:
    """Return who would play. Only a host or a regular deals in someone who is absent."""
    roles.require_company(room)
    if roles.acts_as_host(room, who, presence):
        seats = room.next_lineup
    elif roles.seats_of(room, who) and not roles.a_host_is_here(room, presence):
        willing = (seat for seat in room.seating if not seat.sitting_out)
        seats = [seat for seat in willing if seat.bot or presence.here(seat)][:MOST_PLAYERS]
    else:
        raise Forbidden(_("Only the host can do that."))
    if all(seat.bot for seat in seats):
        if only_keeps_score(room, who):
            raise Refused(_("Add the players before you start the game."))
        raise Refused(_("Take a seat before you start the game."))
    return seats


def check_deal_in(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    if not (presence.here(seat) and _plays_without_a_host(room, who, presence)):
        roles.require_host(room, who, presence)
    game = require_game(room)
    if game.player_at(seat):
        raise Refused(_("That person is not waiting for a seat in this game."))
    if seat.bot and game.real_dice:
        raise Refused(_("Bots cannot roll real dice."))
    check_space(game)


def check_space(game: Game) -> None:
    if game.has_teams:
        raise Refused(_("Nobody can be dealt in to a game between teams."))
    _require_legal(join, game)


def check_end(room: Room, who: Who, presence: Presence) -> None:
    """Allow a host, or the last player in the room once the others have been gone a minute."""
    roles.require_company(room)
    game = require_game(room)
    if roles.acts_as_host(room, who, presence):
        return
    seats = [one.seat for one in game.still_in] + [seat for seat in room.roster if seat.host]
    others = (seat for seat in seats if who not in room.holders.hands(seat))
    deserted = all(presence.away_for(seat, LONG_AWAY) for seat in others)
    if not (roles.is_playing(room, who) and deserted):
        raise Forbidden(
            _("Only the host can end the game, unless everyone else has been gone for three days.")
            if game.unhurried
            else _(
                "Only the host can end the game, unless everyone else has been away for a minute."
            )
        )


def check_last_round(room: Room, who: Who, presence: Presence) -> None:
    check_end(room, who, presence)
    _require_legal(close, require_game(room))


def _require_legal(move: Callable[[State], State], game: Game) -> None:
    try:
        move(game.state)
    except IllegalMove as broken:
        raise Refused(reason(broken)) from broken


# Moving


def check_move(room: Room, game: Game, who: Who) -> None:
    if not roles.players_of(room, game, who):
        raise Forbidden(_("You are not playing in this game."))
    assert game.mover
    if who not in room.holders.hands(game.mover.seat):
        raise Forbidden(_("It is %(name)s’s turn, not yours.") % {"name": game.mover})


def check_hurry(room: Room, who: Who) -> None:
    if not roles.players_of(room, require_game(room), who) and not roles.acts_as_host(room, who):
        raise Forbidden(_("You are not playing in this game."))


def may_score(room: Room, game: Game, who: Who) -> bool:
    """Tell whether they may work the pad: any member, unless they joined after play had stopped."""
    if not (seats := roles.seats_of(room, who)) or not room.kind.reopens:
        return False
    stopped = game.finished or game.waiting_since + RESTING
    return any(seat.arrived <= stopped for seat in seats) or who in roles.witnesses(room)


def check_pad(room: Room, game: Game, who: Who) -> None:
    if game.source != Game.Source.PAD:
        raise Forbidden(_("That is only for games with real dice. Here the server rolls."))
    roles.require_member(room, who)
    if not room.kind.reopens:
        raise Forbidden(_("That round is over. A helper can still correct its score sheet."))
    if not may_score(room, game, who):
        raise Forbidden(
            _("That game was over before you joined.")
            if game.finished
            else _("That game was resting when you joined. Wait until its players go on.")
        )


def only_keeps_score(room: Room, who: Who) -> bool:
    return room.real_dice and any(
        one.host and one.sitting_out for one in roles.own_seats(room, who)
    )


def can_undo(game: Game) -> bool:
    """Tell whether a pad has an entry. Only End leaves players in a game that nobody has won."""
    state = game.state
    ended = state.over and state.winner is None and state.remaining
    recent = game.recent_turns
    entered = state.turns > len(recent) or any(turn.outcome != "leave" for turn in recent)
    has_entry = entered or state.last_round == "close"
    return game.source == Game.Source.PAD and has_entry and not ended and not game.struck


# Hints


def check_hints(room: Room, who: Who) -> None:
    roles.require_company(room)
    if room.hints is False:
        raise Refused(_("The host has turned hints off in this room."))
    game = room.playing
    if game and not (game.hints or game.real_dice or roles.players_of(room, game, who)):
        raise Refused(_("Nobody in this game is playing with hints."))


def check_coach(room: Room, who: Who) -> None:
    check_hints(room, who)
    if room.real_dice or not room.is_solo or not roles.is_playing(room, who):
        raise Refused(_("The coach is for your own games alone or against bots."))


def is_coached(room: Room, person: Person | None) -> bool:
    """Tell whether the coach follows them in the room's latest game, which must count as hinted."""
    if not (person and room.game and room.game.hints and room.gives_coach(person.coach)):
        return False
    people = [one for one in room.game.lineup if not one.seat.bot]
    return len(people) == 1 and people == roles.players_of(room, room.game, person.pk)


# Someone who keeps the others waiting


def check_skip(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    roles.require_company(room)
    game = require_game(room)
    if not roles.is_playing(room, who) and not roles.acts_as_host(room, who, presence):
        raise Forbidden(_("You are not playing in this game."))
    mover = game.player_at(seat)
    if not mover or mover not in game.still_in:
        raise Refused(_("That player is not in the game."))
    if game.unhurried and not mover.bot:
        _require_overdue(game, presence, mover)
        return
    # A host's own turn gets its minute's grace, like anyone's.
    hosting = roles.is_host(room, who) or not (seat.host or roles.a_host_is_here(room, presence))
    waited = presence.idle(seat) or presence.away_for(seat, LONG_AWAY)
    expected = presence.players_in(game)
    if mover not in expected and len(expected) < 2 and not game.real_dice and not seat.bot:
        raise Refused(_("Skipping would leave you playing on alone. Wait, or let a bot stand in."))
    if not hosting and (mover.bot or not waited):
        raise Forbidden(
            _("Only the host can skip %(name)s, unless they have been away for a minute.")
            % {"name": mover}
        )


def check_stand_in(room: Room, who: Who, presence: Presence, seat: Seat) -> Player:
    if not _plays_without_a_host(room, who, presence):
        roles.require_host(room, who, presence)
    game = require_game(room)
    if game.real_dice:
        raise Refused(_("Bots cannot roll real dice."))
    player = game.player_at(seat)
    if not player or player not in game.still_in or player.bot or presence.attends(seat):
        raise Refused(_("A bot can only stand in for a player who is away."))
    if game.unhurried and not (game.turn_limit and _let_last_turn_lapse(player)):
        _require_overdue(game, presence, player)
    return player


def check_nudge(room: Room, who: Who, presence: Presence, seat: Seat) -> Player:
    """Allow any member. The twelve hours are the nudged player's, whoever nudged them."""
    roles.require_member(room, who)
    game = require_game(room)
    player = game.player_at(seat)
    if not player or player not in game.still_in or player.bot or who in room.holders.awaited(seat):
        raise Refused(_("Only another person in the game can be nudged."))
    if player.nudged and presence.now < player.nudged + NUDGE_EVERY:
        raise Refused(_("%(name)s has been nudged in the last twelve hours.") % {"name": player})
    return player


def _plays_without_a_host(room: Room, who: Who, presence: Presence) -> bool:
    """Leave out watchers, or anyone with the link could play out a game that is resting."""
    return roles.is_playing(room, who) and not roles.a_host_is_here(room, presence)


def _require_overdue(game: Game, presence: Presence, player: Player) -> None:
    """Make even a host wait in an unhurried game: for three days, or for its limit."""
    if game.turn_limit:
        raise Forbidden(
            _("Play can go on without %(name)s only once the time for a turn has run out.")
            % {"name": player}
        )
    if player != game.mover or presence.now < game.waiting_since + PATIENCE:
        raise Forbidden(
            _("Play can go on without %(name)s only once this turn has waited three days.")
            % {"name": player}
        )


def _let_last_turn_lapse(player: Player) -> bool:
    """Or the others would wait out a whole limit in every round, for someone who has gone."""
    return player.turns.order_by("number").values_list("by", flat=True).last() == By.TIMER


# Looking back


def check_sight(game: Game, who: Who) -> None:
    if not game.day:
        return
    finished = Room.objects.filter(day=game.day, owner=who, game__finished__isnull=False)
    if who is None or not finished.exists():
        raise Forbidden(
            _("That is a daily challenge. Its dice are shown only to those who have finished it.")
        )
