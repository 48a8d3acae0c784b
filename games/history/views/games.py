"""One game's pages, for anyone with its link."""

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access import book_rights, game_rights, roles
from games.access.offers import why_not
from games.history.cache import cached_for_game
from games.history.presenters.parts import choices_part, game_parts, printed_sheet, replay_chart
from games.history.presenters.replay import present_frame
from games.history.presenters.result import Result, present_result
from games.history.selectors.history import busted_in, find_game
from games.history.selectors.reviews import review_at, review_id_of
from games.history.services import ask_for_review
from games.models import Game, Player
from games.table.rewind import position_after
from games.web.addresses import address_of, site_url
from games.web.doors import Door
from games.web.long_work import in_worker
from games.web.refusals import NotFound, TooMany


def game_at(request: HttpRequest, game_id: str) -> Game:
    if found := find_game(game_id):
        game_rights.check_sight(found, request.user.pk)
        return found
    raise NotFound(_("There is no game at that link. Check that all of it was copied."))


def played_game_at(request: HttpRequest, game_id: str) -> Game:
    if (game := game_at(request, game_id)).has_moves:
        return game
    raise NotFound(_("Only the result of that game is known."))


@Door.SLOW
@require_safe
@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_at(request, game_id)
    pending, review_id = _pending(request, game), review_id_of(game)
    moves = list(game.moves.order_by("number").values_list("data"))
    context = {
        "game": game,
        "result": _result(game),
        "link": site_url(request, game.get_absolute_url()),
        # Sharing a result is not an invitation.
        "room": game.room
        if roles.seats_of(game.room, request.user.pk) and game.room.kind.has_company
        else None,
        "room_name": room_name_for(request, game),
        "played": bool(_own_player(request, game)),
        "pending": "" if review_id else pending,
        "parts": cached_for_game(game_parts, game, review_id, moves) if game.has_moves else None,
        "may_keep": not why_not(book_rights.check_keep, game.room, request.user.pk),
        "may_correct": not why_not(book_rights.check_correct, game.room, game, request.user.pk),
        "may_delete": not why_not(book_rights.check_delete, game, request.user.pk),
    }
    return render(request, "history/game.html", context)


@Door.SLOW
@require_safe
@never_cache
def choices(request: HttpRequest, game_id: str) -> HttpResponse:
    """Show how one player chose: the visitor, unless the address names another."""
    game = played_game_at(request, game_id)
    if not game.finished:
        return redirect(game)
    own, named = _own_player(request, game), request.GET.get("player")
    players = [one for one in game.lineup if not one.struck]
    first = own or min(players, key=lambda one: (bool(one.seat.bot), not one.won))
    player = next((one for place, one in enumerate(players) if str(place) == named), first)
    pending, review_id = _pending(request, game), review_id_of(game)
    context = {
        "game": game,
        "player": player,
        "is_own": player == own,
        "pending": "" if review_id else pending,
        "review": cached_for_game(
            choices_part, game, review_id, players.index(player), player == own
        ),
    }
    return render(request, "history/choices/page.html", context)


@require_safe
@never_cache
def review_progress(request: HttpRequest, game_id: str) -> HttpResponse:
    return JsonResponse({"pending": _pending(request, played_game_at(request, game_id))})


@Door.SLOW
@require_safe
@never_cache
def sheet(request: HttpRequest, game_id: str) -> HttpResponse:
    game = played_game_at(request, game_id)
    context = {"game": game, "result": _result(game), "sheet": cached_for_game(printed_sheet, game)}
    context["room_name"] = room_name_for(request, game)
    return render(request, "history/print.html", context)


@require_safe
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    """Redirect to the replay's start or, without JavaScript, to where its slider was left."""
    game, asked = played_game_at(request, game_id), request.GET.get("move", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
    return redirect("replay_move", game.public_id, min(number, game.move_count))


@Door.SLOW
@require_safe
@never_cache
def replay_move(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = played_game_at(request, game_id)
    last = game.move_count
    if number > last:
        raise NotFound(_("This game has no such move."))
    position, review = position_after(game, number), in_worker(review_at, game, number)
    frame = present_frame(game, position, review)
    context = {"game": game, "number": number, "last": last, "frame": frame}
    if "frame" in request.GET:
        return render(request, "history/frame.html", context)
    context |= {
        "pending": "" if review else _pending(request, game),
        "chart": cached_for_game(replay_chart, game, review_id_of(game)),
        "cursor": f"{100 * number / max(1, last):.2f}%",
        "previous": max(0, number - 1),
        "next": min(last, number + 1),
    }
    return render(request, "history/replay.html", context)


def _own_player(request: HttpRequest, game: Game) -> Player | None:
    entry = game.entries.filter(person=request.user.pk, played=True, player__struck=False).first()
    return next((one for one in game.lineup if entry and one.pk == entry.player_id), None)


def room_name_for(request: HttpRequest, game: Game) -> str:
    """Return the room's name to those who were there. A shared result does not give it away."""
    room, who = game.room, request.user.pk
    known = room.name and (roles.seats_of(room, who) or game.entries.filter(person=who).exists())
    return room.name if known else ""


def _result(game: Game) -> Result:
    return present_result(game, busted_in([game])[game.pk])


def _pending(request: HttpRequest, game: Game) -> str:
    """Ask for a game's review, and say what it is waiting for, if anything."""
    if not game.finished or not game.has_moves:
        return ""
    try:
        progress = ask_for_review(game=game, asker=address_of(request))
    except TooMany as refusal:
        return str(refusal)
    except OperationalError:
        progress = "busy"  # A full disk should not stop anyone from looking.
    return {
        "ready": "",
        "queued": _("The analysis is being worked out. It will appear here in a moment."),
        "solving": _("These house rules are being solved for the analysis. It may take minutes."),
        "busy": _("The server is busy. The analysis will appear here when its turn comes."),
        "failed": _("The analysis failed. It will be tried again in a few minutes."),
    }[progress]
