"""What a viewer is to a room, and the classes that switch on their part of its table."""

from dataclasses import dataclass

from games.access import access
from games.models import Person, Room, Seat, SeatClaim
from games.rooms.selectors import is_first_game
from games.table.presenters.race import victor


@dataclass(frozen=True)
class You:
    seats: list[Seat]
    owner: bool
    playing: bool
    scorer: bool
    only_keeps_score: bool
    removed: bool
    stood_in_for: bool
    former_host: bool
    claim: SeatClaim | None
    to_move: bool
    large_text: bool
    hinted: bool
    guided: bool
    coached: bool


def present_you(room: Room, person: Person | None, claims: list[SeatClaim]) -> You:
    who, game = person.pk if person else None, room.playing
    seats, owner = access.seats_of(room, who), access.is_owner(room, who)
    mover = room.playing and room.playing.mover
    return You(
        seats,
        owner=owner,
        playing=access.is_playing(room, who),
        scorer=bool(room.game and access.may_score(room, room.game, who)),
        only_keeps_score=access.only_keeps_score(room, who),
        removed=not seats and access.is_removed(room, who),
        stood_in_for=bool(
            room.playing and any(p.stand_in for p in access.players_of(room.playing, who))
        ),
        former_host=not owner and access.is_former_host(room, who),
        claim=next((claim for claim in claims if claim.person_id == who), None),
        to_move=bool(mover and mover.seat in seats),
        large_text=bool(person and person.large_text),
        hinted=room.gives_hints(person.hints if person else None) and (not game or game.hints),
        coached=access.is_coached(room, person) if game else bool(person and person.coach),
        guided=bool(seats and person and person.guide and game and is_first_game(person, game)),
    )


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
        "player": you.playing or you.owner,
        "scorer": you.scorer,
        "shared": len(you.seats) > 1,
    }
    return " ".join(name for name, applies in classes.items() if applies)


def phase_of(room: Room) -> str:
    return "in-game" if room.playing else "after-game" if room.game else "in-lobby"
