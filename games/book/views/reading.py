"""Reading a room's book: as a member, or by its read-only link."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import wraps

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import clock
from games.access import roles
from games.access.room_lookup import room_at, rooms
from games.book.periods import Period, read_period
from games.book.presenters.book import Page, book_page, person_page, standings_json
from games.book.presenters.download import batches_of, games_text
from games.book.selectors.games import listed_games, years_of
from games.history.cache import cached_for_room
from games.history.presenters.result import present_result
from games.history.selectors.history import PAGE, busted_in
from games.history.views.downloads import streamed
from games.history.zones import zone_of
from games.models import Room
from games.table.selectors import with_lineups
from games.web.doors import Door
from games.web.long_work import in_worker
from games.web.refusals import NotFound


@dataclass(frozen=True)
class Opened:
    """The book as one visitor has it. By its link, nothing may name the room's code."""

    room: Room
    base: str  # the path under which its pages lie
    period: Period
    member: bool
    host: bool


def members_room(request: HttpRequest, code: str) -> Room:
    room = room_at(request, code)
    roles.require_member(room, request.user.pk)
    roles.require_company(room)
    return room


def in_the_book(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view the book that a room's code or a read-only link's token opens."""

    @Door.SLOW
    @require_safe
    @never_cache
    @wraps(view)
    def opening(request: HttpRequest, code: str = "", token: str = "", **rest: int) -> HttpResponse:
        room = members_room(request, code) if code else rooms().filter(book_token=token).first()
        if not room:
            raise NotFound(_("This link to a book has been ended. Ask the host for a new one."))
        base = reverse("standings", args=[room.code]) if code else f"/book/{token}/"
        period = read_period(request.GET.get("period", ""), clock.now(), zone_of(request))
        host = bool(code) and roles.acts_as_host(room, request.user.pk)
        return view(request, Opened(room, base, period, bool(code), host), **rest)

    return opening


@in_the_book
def book(request: HttpRequest, opened: Opened) -> HttpResponse:
    period = opened.period
    is_over = bool(period.end and period.end <= clock.now())
    page = cached_for_room(book_page, opened.room, period, opened.base, is_over)
    return _page(request, "book/book.html", opened, page)


@in_the_book
def person(request: HttpRequest, opened: Opened, seat_id: int) -> HttpResponse:
    if not (seat := opened.room.seats.filter(pk=seat_id, players__isnull=False).first()):
        raise NotFound(_("This book has no such page."))
    page = cached_for_room(person_page, opened.room, opened.period, opened.base, seat_id)
    return _page(request, "book/person.html", opened, page, seat=seat)


@in_the_book
def games(request: HttpRequest, opened: Opened) -> HttpResponse:
    found = listed_games(opened.room, opened.period).prefetch_related(with_lineups("players"))
    listed = Paginator(found, PAGE).get_page(request.GET.get("page"))
    busted = busted_in(list(listed))
    rows = [(game, present_result(game, busted[game.pk])) for game in listed]
    page = Page("", cached_for_room(years_of, opened.room, opened.period))
    return _page(request, "book/games.html", opened, page, listed=listed, rows=rows)


@in_the_book
def standings(request: HttpRequest, opened: Opened) -> HttpResponse:
    return JsonResponse(cached_for_room(standings_json, opened.room, opened.period), safe=False)


@Door.SLOW
@require_safe
@never_cache
def download(request: HttpRequest, code: str) -> StreamingHttpResponse:
    def parts(room: Room) -> Iterator[str]:
        yield "[\n"
        for number, ids in enumerate(batches_of(room)):
            yield ("," if number else "") + in_worker(games_text, room, ids)
        yield "]\n"

    return streamed(request, parts(members_room(request, code)), "ten-thousand-room", "json")


def _page(
    request: HttpRequest, template: str, opened: Opened, page: Page, **more: object
) -> HttpResponse:
    return render(request, template, {**vars(opened), "page": page, **more})
