"""One game's pages, for anyone with its link."""

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.common import access
from games.common.refusals import NotFound, TooMany
from games.common.visitors import address_of, site_url
from games.history.presenters.fairness import present_fairness
from games.history.presenters.game_charts import chance_chart, race_chart
from games.history.presenters.history import present_result
from games.history.presenters.replay import present_frame
from games.history.presenters.review import present_players
from games.history.presenters.sheet import present_sheet
from games.history.presenters.story import present_story
from games.history.selectors.history import find_game, moves_of
from games.history.selectors.reviews import review_of
from games.history.selectors.timeline import Timeline
from games.history.services import ask_for_review
from games.models import Game
from games.rooms.presenters.house_rules import in_plain_words
from games.table.presenters.pad import as_scored
from games.table.presenters.scoring import what_scores


def game_at(game_id: str) -> Game:
    if found := find_game(game_id):
        return found
    raise NotFound(_("There is no game at that link. Check that all of it was copied."))


@require_safe
@never_cache
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_at(game_id)
    pending = _pending(request, game)
    timeline, review = Timeline(game, moves_of(game)), review_of(game)
    result = present_result(game, timeline.state, timeline.busted)
    charts = [chance_chart(timeline, review)] if review else []
    context = {
        "game": game,
        "result": result,
        "link": site_url(request, game.get_absolute_url()),
        # Sharing a result is not an invitation.
        "room": game.room if access.seats_of(game.room, request.user.pk) else None,
        "pending": "" if review else pending,
        "story": present_story(timeline, review),
        "charts": [*charts, race_chart(timeline)] if timeline.state.turns else [],
        "players": present_players(timeline, review, [place.player for place in result.places]),
        "sheet": present_sheet(timeline),
        "fairness": None if game.real_dice else present_fairness(timeline),
        "rules_in_words": in_plain_words(
            as_scored(game.ruleset) if game.real_dice else game.ruleset
        ),
        "scoring": what_scores(game.ruleset),
    }
    return render(request, "history/game.html", context)


@require_safe
@never_cache
def review_progress(request: HttpRequest, game_id: str) -> HttpResponse:
    return JsonResponse({"pending": _pending(request, game_at(game_id))})


@require_safe
@never_cache
def sheet(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_at(game_id)
    timeline = Timeline(game, moves_of(game))
    context = {
        "game": game,
        "result": present_result(game, timeline.state, timeline.busted),
        "sheet": present_sheet(timeline),
    }
    return render(request, "history/print.html", context)


@require_safe
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    """The start of the replay or, without JavaScript, wherever its slider was left."""
    game, asked = game_at(game_id), request.GET.get("move", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
    return redirect("replay_move", game.public_id, min(number, game.move_count))


@require_safe
@never_cache
def replay_move(request: HttpRequest, game_id: str, number: int) -> HttpResponse:
    game = game_at(game_id)
    moves, review = moves_of(game), review_of(game)
    if number > len(moves):
        raise NotFound(_("This game has no such move."))
    context = {"game": game, "number": number, "last": len(moves)}
    if "frame" in request.GET:
        frame = present_frame(Timeline(game, moves[:number]), review, number)
        return render(request, "history/frame.html", context | {"frame": frame})
    timeline = Timeline(game, moves)
    context |= {
        "frame": present_frame(timeline, review, number),
        "pending": "" if review else _pending(request, game),
        "chart": chance_chart(timeline, review) if review else race_chart(timeline),
        "cursor": f"{100 * number / max(1, len(moves)):.2f}%",
        "previous": max(0, number - 1),
        "next": min(len(moves), number + 1),
    }
    return render(request, "history/replay.html", context)


def _pending(request: HttpRequest, game: Game) -> str:
    """Ask for a game's review, and say what it is waiting for, if anything."""
    if not game.finished:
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
