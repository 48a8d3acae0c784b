"""One game's pages, for anyone with its link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Game
from games.presenters.history import present_result
from games.presenters.record import record_text
from games.refusals import NotFound
from games.selectors.history import find_game, moves_of


def game_at(game_id: str) -> Game:
    if found := find_game(game_id):
        return found
    raise NotFound(_("There is no game at that link. Check that all of it was copied."))


@require_safe
@never_cache
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    found = game_at(game_id)
    return render(
        request, "history/game.html", present_result(found, found.state) | {"game": found}
    )


@require_safe
@never_cache
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    found = game_at(game_id)
    return HttpResponse(record_text(found, moves_of(found)), "application/json")
