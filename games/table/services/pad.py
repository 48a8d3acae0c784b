"""The score pad for real dice: entering a turn, and taking one back."""

from django.utils.translation import gettext as _

from games.access import game_rights, roles
from games.access.roles import Who
from games.language.numbers import number
from games.models import By, ChatLine, Game, Room
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.scoring import chance_of_scoring
from games.table.announcements import announce_again
from games.table.services.credits import note_mover
from games.table.services.lineup import withdraw
from games.table.services.record import record_move, take_back
from games.web.refusals import Refused, Unsure

LIKELY_POINTS = 3000  # Any rules make a turn of this many now and then.
RARE = 1 / 100


def enter(room: Room, who: Who, points: int, *, sure: bool) -> None:
    game, move = game_rights.require_game(room), Move("enter", points=points)
    game_rights.check_pad(room, game, who)
    if not sure and points > LIKELY_POINTS and chance_of_scoring(points, game.ruleset) < RARE:
        play(game.state, move)  # What the rules refuse needs no question.
        # Translators: "Bank" is the button's label.
        question = _("%(points)s is a very big turn. If that is right, tap Bank again.")
        raise Unsure(question % {"points": number(points)}, points)
    note_mover(room, game, who)
    record_move(game, move, By.PERSON)


def undo(room: Room, who: Who) -> None:
    """Even a winning entry can be taken back, until the next game starts.

    A call for the last round is a step of its own: made again, it could fall in an earlier round.
    """
    game = room.game or game_rights.require_game(room)
    game_rights.check_pad(room, game, who)
    entry = game.moves.filter(data__do__in=("enter", "skip", "close")).order_by("number").last()
    if game.struck:
        raise Refused(
            _("This game’s sheet has entries after its end. Correct a box there instead.")
        )
    if not entry or not game_rights.can_undo(game):
        raise Refused(_("There is no entry to undo."))
    forgiven = _forgive_quitter(room, game)
    take_back(game, game.move_count if forgiven else entry.number)
    # Whoever went home after their bust, or after the result, is not waited for.
    for player in game.still_in:
        if player.gone or player.seat not in room.roster:
            withdraw(game, player, By.PERSON)
    reopened = entry.data["do"] == "close" and not forgiven
    kind = ChatLine.Kind.REOPENED if reopened else ChatLine.Kind.UNDID
    announce_again(roles.require_member(room, who), kind)


def _forgive_quitter(room: Room, game: Game) -> bool:
    """If someone who is still in the room ended the game by leaving it, that is what to undo."""
    last = game.moves.get(number=game.move_count).data
    if not game.finished or last["do"] != "leave":
        return False
    player = game.sides[last["player"]].up
    if player.seat not in room.roster or game.player_at(player.seat) not in (None, player):
        return False
    player.gone = False
    player.save(update_fields=["gone"])
    return True


def too_late(game: Game) -> str:
    """Why an entry that was begun for an earlier turn is not used."""
    if not (last := game.state.last):
        return _("The pad changed while you were typing, so your entry was not used.")
    return _(
        "The pad changed while you were typing, so your entry was not used. "
        "Its last turn is now %(points)s for %(name)s."
    ) % {"points": number(max(0, last.points)), "name": game.sides[last.player]}
