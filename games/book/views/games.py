"""Putting one game right: correcting a box, not counting it, or deleting it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.access import book_rights, roles
from games.access.offers import why_not
from games.book.forms import CorrectionForm, CountForm, TurnForm
from games.book.presenters.box import present_box
from games.book.services import corrections, games
from games.history.views.games import game_at
from games.models import Game
from games.web.addresses import address_of
from games.web.doors import Door
from games.web.errors import wants_json
from games.web.fields import valid
from games.web.limits import Limit
from games.web.long_work import in_worker
from games.web.refusals import NotFound, Refused, Unsure, saving


@Door.SLOW
@never_cache
def correct(request: HttpRequest, game_id: str) -> HttpResponse:
    """Show one box of a sheet with its history, and take its correction."""
    game = game_at(request, game_id)
    if request.method != "POST":
        return _box_page(request, game, valid(TurnForm(request.GET))["turn"])
    try:
        _spend(request)
        with saving():
            corrections.correct(
                game=game, who=request.user.pk, **valid(CorrectionForm(request.POST))
            )
    except Refused as refusal:
        turn = TurnForm(request.POST)
        if wants_json(request) or not turn.is_valid():
            raise
        return _box_page(request, game_at(request, game_id), turn.cleaned_data["turn"], refusal)
    game = game_at(request, game_id)
    at_table = game == game.room.game and not (game.finished and "over" in request.POST)
    return redirect(game.room if at_table else f"{game.get_absolute_url()}#sheet")


def count(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_at(request, game_id)
    if request.method == "POST":
        _spend(request)
        counts = valid(CountForm(request.POST))["counts"] == "yes"
        with saving():
            games.set_counts(game=game, who=request.user.pk, counts=counts)
    return redirect(game)


def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_at(request, game_id)
    if request.method != "POST":
        return redirect(game)
    _spend(request)
    with saving():
        games.delete(game=game, who=request.user.pk)
    messages.success(request, _("That game is deleted."))
    return redirect("my_games")


def _spend(request: HttpRequest) -> None:
    Limit.CHANGES.spend(request.user.pk or address_of(request))


def _box_page(
    request: HttpRequest, game: Game, turn: int, refusal: Refused | None = None
) -> HttpResponse:
    if not (box := in_worker(present_box, game, turn)):
        raise refusal or NotFound(_("That sheet has no entered turn with that number."))
    who = request.user.pk
    at_table = not game.finished and roles.seats_of(game.room, who)
    context = {
        "game": game,
        "box": box,
        "back": game.room.get_absolute_url() if at_table else f"{game.get_absolute_url()}#sheet",
        "why_not": why_not(book_rights.check_correct, game.room, game, who),
        "points": request.POST.get("points", ""),
        "question": str(refusal) if isinstance(refusal, Unsure) else "",
        "error": "" if isinstance(refusal, Unsure) else str(refusal or ""),
    }
    return render(request, "book/box.html", context, status=refusal.status if refusal else 200)
