"""Games as files: one, or all of a person's."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import replace

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.csv.presenters import CsvStyle, csv_heading, csv_turns
from games.history.forms import CsvForm
from games.history.presenters.record import record_text
from games.history.selectors.history import games_in_batches
from games.history.views.games import played_game_at, room_name_for
from games.history.zones import zone_of
from games.models import Game
from games.web.addresses import site_url
from games.web.doors import Door
from games.web.long_work import in_worker
from games.web.refusals import Malformed

TYPES = {"json": "application/json", "csv": "text/csv; charset=utf-8"}


@Door.SLOW
@require_safe
@never_cache
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = played_game_at(request, game_id)
    headers = _file(f"ten-thousand-{game.public_id}", "json", disposition="inline")
    return HttpResponse(in_worker(record_text, game, room_name_for(request, game)), headers=headers)


@Door.SLOW
@require_safe
@never_cache
def score_sheet(request: HttpRequest, game_id: str) -> HttpResponse:
    game = played_game_at(request, game_id)
    style = replace(_csv_style(request), names_room=bool(room_name_for(request, game)))
    text = csv_heading(style) + in_worker(csv_turns, [game], style)
    return HttpResponse(text, headers=_file(f"ten-thousand-{game.public_id}", "csv"))


@Door.SLOW
@require_safe
@never_cache
def all_records(request: HttpRequest) -> StreamingHttpResponse:
    def parts(who: int | None) -> Iterator[str]:
        yield "[\n"
        for number, games in enumerate(games_in_batches(who)):
            yield ("," if number else "") + in_worker(_records, games)
        yield "]\n"

    return streamed(request, parts(request.user.pk), "ten-thousand-games", "json")


@Door.SLOW
@require_safe
@never_cache
def all_score_sheets(request: HttpRequest) -> StreamingHttpResponse:
    style = _csv_style(request)

    def parts(who: int | None) -> Iterator[str]:
        yield csv_heading(style)
        for games in games_in_batches(who):
            yield in_worker(csv_turns, games, style)

    return streamed(request, parts(request.user.pk), "ten-thousand-games", "csv")


def _records(games: list[Game]) -> str:
    return ",".join(record_text(game, game.room.name) for game in games)


def _csv_style(request: HttpRequest) -> CsvStyle:
    form = CsvForm(request.GET)
    if not form.is_valid():
        raise Malformed(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return CsvStyle(
        site=site_url(request, "/").removesuffix("/"),
        zone=form.cleaned_data["zone"] or zone_of(request),
        separator=";" if form.cleaned_data["separator"] == "semicolon" else ",",
    )


def streamed(
    request: HttpRequest, parts: Iterator[str], name: str, kind: str
) -> StreamingHttpResponse:
    # Django would gzip each part by itself, and a client may stop reading after the first.
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
    content = _one_by_one(parts) if isinstance(request, ASGIRequest) else parts
    return StreamingHttpResponse(content, headers=_file(name, kind))


async def _one_by_one(parts: Iterator[str]) -> AsyncIterator[str]:
    """Yield the parts as they come. Django's ASGI handler would read a plain iterator whole."""
    next_part = sync_to_async(lambda: next(parts, None))
    while (part := await next_part()) is not None:
        yield part


def _file(name: str, kind: str, disposition: str = "attachment") -> dict[str, str]:
    return {
        "Content-Type": TYPES[kind],
        "Content-Disposition": f'{disposition}; filename="{name}.{kind}"',
    }
