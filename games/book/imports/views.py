"""Importing a file, which is previewed first, and adding one result."""

from dataclasses import dataclass
from datetime import tzinfo
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from games.access import book_rights
from games.book.imports import files, services
from games.book.imports.cells import DateOrderUnknown
from games.book.imports.forms import read_result
from games.book.imports.presenters import draw_preview
from games.book.views.keeping import back_to, keeping_page
from games.history.zones import zone_of
from games.language.numbers import number
from games.models import Import, Room
from games.rooms.views.posting import action
from games.web.addresses import address_of
from games.web.doors import Door
from games.web.errors import wants_json
from games.web.limits import Limit
from games.web.long_work import in_own_worker
from games.web.refusals import Malformed, Refused


@dataclass(frozen=True)
class Upload:
    content: bytes
    order: str  # of dates such as 03/04/2025, once that has been asked
    zone: tzinfo


@dataclass(frozen=True)
class Preview:
    carried: str  # the file, for the form that confirms it
    new: int = 0
    html: str = ""
    question: str = ""
    year_too: bool = False  # It may be what the dates begin with.


def _refused(unfolded: str, request: HttpRequest, room: Room, refusal: Refused) -> HttpResponse:
    return keeping_page(request, room, unfolded, refusal)


@action(refused=partial(_refused, "result"))
def add_result(request: HttpRequest, room: Room) -> HttpResponse:
    book_rights.check_keep(room, request.user.pk)
    writing = partial(services.write, room, [read_result(request.POST, zone_of(request))])
    _tell(request, services.bring_in(room=room, who=request.user.pk, writing=writing))
    return back_to(room, "result")


@Door.IMPORTS
@never_cache
@action(refused=partial(_refused, "file"))
def import_file(request: HttpRequest, room: Room) -> HttpResponse | None:
    """Ask first, with a preview, unless the post is `sure`."""
    book_rights.check_keep(room, request.user.pk)
    Limit.IMPORTS.spend(address_of(request))
    upload = Upload(_content(request), request.POST.get("order", ""), zone_of(request))
    if request.POST.get("sure") != "on":
        preview = in_own_worker(_preview, room, upload)
        if wants_json(request):
            raise Refused(preview.question or _("Nothing is imported until you confirm it."))
        context = {"room": room, "preview": preview, "order": upload.order}
        return render(request, "book/import/preview.html", context, status=409)
    writing = partial(in_own_worker, _write, room, upload)
    added = services.bring_in(room=room, who=request.user.pk, writing=writing)
    if "carried" not in request.POST:
        return None
    _tell(request, added)
    return back_to(room, "imports")


def _content(request: HttpRequest) -> bytes:
    if "carried" in request.POST:
        return files.unpack(request.POST["carried"])
    sent = request.FILES.get("file")
    content = sent.read() if sent else request.POST.get("text", "").encode()
    files.require_small(len(content))
    if not content.strip():
        raise Malformed(_("Choose a file, or paste the results."))
    return content


def _preview(room: Room, upload: Upload) -> Preview:
    text = files.as_text(upload.content)
    try:
        reading = services.read(text, upload.order, upload.zone)
    except DateOrderUnknown as question:
        return Preview(files.pack(text), question=str(question), year_too=question.year_too)
    return Preview(files.pack(text), *draw_preview(room, reading, upload.zone))


def _write(room: Room, upload: Upload) -> Import | None:
    reading = services.read(files.as_text(upload.content), upload.order, upload.zone)
    return services.write(room, reading.games)


def _tell(request: HttpRequest, added: int) -> None:
    text = ngettext(
        "%(count)s game is added to the book.", "%(count)s games are added to the book.", added
    )
    messages.success(
        request, text % {"count": number(added)} if added else _("The book has that already.")
    )
