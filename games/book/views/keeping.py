"""The page on which a host keeps the book: old games, joining names, and its link."""

from collections.abc import Callable

from django.db.models import Count
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access import book_rights
from games.book import forms
from games.book.imports import services as imports
from games.book.imports.forms import UndoForm, result_rows
from games.book.services import seats, sharing
from games.book.views.reading import members_room
from games.history.zones import today_for
from games.models import Import, Room
from games.rooms.forms.fields import arguments
from games.rooms.selectors import joins_in
from games.rooms.views.posting import View, action, calling
from games.web.addresses import is_local, site_url
from games.web.refusals import Refused

IMPORTS_SHOWN = 50


@require_safe
def keep(request: HttpRequest, code: str) -> HttpResponse:
    return keeping_page(request, members_room(request, code), request.GET.get("open", ""))


@never_cache
def keeping_page(
    request: HttpRequest, room: Room, unfolded: str, refusal: Refused | None = None
) -> HttpResponse:
    """Draw the page with one of its parts `unfolded`, which then shows any refusal."""
    book_rights.check_keep(room, request.user.pk)
    done = room.imports.filter(state=Import.State.DONE).annotate(count=Count("games"))
    link = site_url(request, f"/book/{room.book_token}/") if room.book_token else ""
    people = book_rights.joinable(room)
    context = {
        "room": room,
        "unfolded": unfolded,
        "error": str(refusal or ""),
        "today": today_for(request).isoformat(),
        "typed": {field: request.POST.get(field, "") for field in ("date", "text", "winner")},
        "rows": result_rows(request.POST, [seat for seat in room.seating if not seat.bot]),
        "people": people,
        "imports": done.select_related("seat").order_by("-pk")[:IMPORTS_SHOWN],
        "joins": [(one, book_rights.yet_to_agree(room, one)) for one in joins_in(room)],
        "link": link,
        "link_is_local": bool(link) and is_local(link),
    }
    return render(request, "book/keep.html", context, status=refusal.status if refusal else 200)


def back_to(room: Room, unfolded: str) -> HttpResponse:
    return redirect(reverse("keep_book", args=[room.code], query={"open": unfolded}))


def keeping(service: Callable[..., None], form: type[Form], unfolded: str) -> View:
    """Make the view of one of that page's forms."""

    def refused(request: HttpRequest, room: Room, refusal: Refused) -> HttpResponse:
        return keeping_page(request, room, unfolded, refusal)

    @action(refused=refused)
    def act(request: HttpRequest, room: Room) -> HttpResponse:
        service(room_id=room.pk, who=request.user.pk, **arguments(form(request.POST)))
        return back_to(room, unfolded)

    return act


join = keeping(seats.propose, forms.JoinForm, "join")
withdraw_join = keeping(seats.answer, forms.ConsentForm, "join")
share = keeping(sharing.set_shared, forms.SharingForm, "share")
undo_import = keeping(imports.undo, UndoForm, "imports")
consent = calling(seats.answer, forms.ConsentForm)
