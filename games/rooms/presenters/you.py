"""What a viewer is to a room, and the classes that switch on their part of its table."""

from dataclasses import dataclass

from games.access import game_rights, roles
from games.access.presence import Presence
from games.identity.guests import usual_name
from games.models import Person, Room, Seat
from games.rooms.selectors import has_a_witness, is_first_game
from games.table.presenters.race import victor


@dataclass(frozen=True)
class You:
    seats: list[Seat]  # in their hands
    voices: list[Seat]  # that they may speak as
    host: bool  # or a regular, while no host is there
    witness: bool
    playing: bool
    scorer: bool
    only_keeps_score: bool
    removed: bool
    stood_in_for: bool
    to_move: bool
    nameless: bool
    hinted: bool
    guided: bool
    coached: bool
    offered_a_key: bool


def present_you(room: Room, person: Person | None, presence: Presence) -> You:
    who, game = person.pk if person else None, room.playing
    seats = roles.seats_of(room, who)
    return You(
        seats,
        voices=roles.voices_of(room, who),
        host=roles.acts_as_host(room, who, presence),
        witness=who in roles.witnesses(room),
        playing=roles.is_playing(room, who),
        scorer=bool(room.game and game_rights.may_score(room, room.game, who)),
        only_keeps_score=game_rights.only_keeps_score(room, who),
        removed=not seats and roles.is_removed(room, who),
        stood_in_for=bool(game and any(one.stand_in for one in roles.players_of(room, game, who))),
        to_move=bool(game and game.mover and game.mover.seat in seats),
        nameless=bool(seats and person and not usual_name(person)),
        hinted=room.gives_hints(person.hints if person else None)
        and (not game or game.hints or game.real_dice),
        coached=game_rights.is_coached(room, person) if game else bool(person and person.coach),
        guided=bool(seats and person and person.guide and game and is_first_game(person, game)),
        offered_a_key=bool(seats and person and room.game and not game and _needs_a_key(person)),
    )


def _needs_a_key(person: Person) -> bool:
    """Tell whether it is time to offer one, to someone who has no other way back."""
    if person.key_offer != Person.KeyOffer.OPEN or person.username:
        return False
    return not has_a_witness(person)


def classes_of(room: Room, you: You, *, stalled: bool) -> str:
    state = room.game.state if room.game else None
    yours = (
        [player.index for player in room.game.lineup if player.seat in you.seats]
        if room.game
        else []
    )
    classes = {
        phase_of(room): True,
        "unhurried": room.unhurried,
        "member": bool(you.seats),
        "just-played": bool(state and state.last and state.last.player in yours),
        "won": bool(state and victor(state) in yours),
        "hinted": you.hinted,
        "guided": you.guided,
        "mine": you.to_move,
        "stalled": stalled,
        "player": you.playing or you.host,
        "scorer": you.scorer,
        "shared": len(you.seats) > 1,
    }
    return " ".join(name for name, applies in classes.items() if applies)


def phase_of(room: Room) -> str:
    return "in-game" if room.playing else "after-game" if room.game else "in-lobby"
