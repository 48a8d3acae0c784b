"""Reading an event: its page, its projector, its state and its files."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games import clock
from games.access import roles
from games.access.roles import Who
from games.access.room_lookup import room_at
from games.events.forms import SIZES
from games.events.presenters import projector
from games.events.presenters.files import as_csv
from games.events.presenters.page import present_entrant, present_event
from games.events.presenters.results import draw_results, present_results, state_json
from games.events.selectors import entrants_of, event_in, latest_round, sittings_in, stamp_of
from games.history.cache import cached_for_room
from games.identity.guests import usual_name
from games.identity.visitors import person_of
from games.models import Room
from games.rooms.selectors import removed_from
from games.web.addresses import is_local, site_url
from games.web.doors import Door
from games.web.long_work import in_worker
from games.web.refusals import Refused

LOOK_EVERY = 3  # seconds
LOOKS_A_SECOND = 20  # from all entrants together, so that a large event's look less often


def hall_at(request: HttpRequest, code: str) -> Room:
    event_in(hall := room_at(request, code))
    return hall


@Door.SLOW
@require_safe
def event(request: HttpRequest, code: str) -> HttpResponse:
    hall = room_at(request, code)
    if hall.get_absolute_url() != request.path:
        return redirect(hall)
    return event_page(request, hall, panel=request.GET.get("panel", ""))


@never_cache
@ensure_csrf_cookie
def event_page(
    request: HttpRequest,
    hall: Room,
    *,
    panel: str = "",
    refusal: Refused | None = None,
    given: Mapping[str, object] | None = None,
) -> HttpResponse:
    """Draw an event, or its list of people or one of them where the `panel` says so."""
    who, found = request.user.pk, event_in(hall)
    stamp, page = _stamp(hall, who), present_event(found, who)
    you, link = page.you, site_url(request, hall.get_absolute_url())
    results = cached_for_room(draw_results, hall, stamp_of(hall))
    typed = {"name": usual_name(person_of(request)), "names": ""}
    context = {
        "room": hall,
        "event": found,
        "page": page,
        "results": results,
        "own_result": you.own and results.any_played and results.own.get(you.own.pk),
        "sizes": SIZES,
        "link": link,
        "link_is_local": you.helper and not page.round and is_local(link),
        "panel": panel,
        "error": str(refusal or ""),
        "typed": {field: request.POST.get(field, usual) for field, usual in typed.items()},
        "given": given,
        "stamp": stamp,
        "every": LOOK_EVERY if you.helper else max(LOOK_EVERY, len(hall.roster) // LOOKS_A_SECOND),
    }
    template, (name, _dash, row) = hall.kind.page, panel.partition("-")
    seat = {str(one.pk): one for one in hall.roster}.get(row or request.POST.get("seat", ""))
    if given:
        template = "events/give.html"
    elif name == "people" and you.seats and seat:
        template = "events/person.html"
        context |= vars(present_entrant(found, page, who, seat))
    elif name == "people" and you.seats:
        template = "events/people.html"
        people = sorted(hall.roster if you.helper else you.seats, key=lambda one: one.name_key)
        context |= {"people": people, "removed": removed_from(hall) if you.helper else []}
    return render(request, template, context, status=refusal.status if refusal else 200)


@Door.POLLS
@require_safe
@never_cache
def poll(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse({"stamp": _stamp(hall_at(request, code), request.user.pk)})


@Door.SLOW
@require_safe
@never_cache
@ensure_csrf_cookie
def state(request: HttpRequest, code: str) -> HttpResponse:
    hall = hall_at(request, code)
    return JsonResponse(cached_for_room(state_json, hall, stamp_of(hall)))


@Door.SLOW
@require_safe
@never_cache
def tv(request: HttpRequest, code: str) -> HttpResponse:
    hall = hall_at(request, code)
    results = cached_for_room(present_results, hall, stamp_of(hall))
    slide = projector.present_slide(
        entrants_of(hall), sittings_in(latest_round(hall.event)), results
    )
    link = site_url(request, hall.get_absolute_url())
    context = {"room": hall, "slide": slide, "results": results, "link": link}
    return render(request, "events/tv.html", context | {"entrants": len(entrants_of(hall))})


@Door.SLOW
@require_safe
@never_cache
def printout(request: HttpRequest, code: str) -> HttpResponse:
    hall = hall_at(request, code)
    sittings = sittings_in(round_ := latest_round(hall.event))
    context = {
        "room": hall,
        "round": round_,
        "sittings": sittings,
        "by_name": projector.seating_by_name(sittings),
        "results": cached_for_room(draw_results, hall, stamp_of(hall)),
    }
    return render(request, "events/print.html", context)


@Door.SLOW
@require_safe
@never_cache
def download(request: HttpRequest, code: str, which: str) -> HttpResponse:
    separator = ";" if request.GET.get("separator") == "semicolon" else ","
    text = in_worker(as_csv, hall_at(request, code), which, separator)
    headers = {"Content-Disposition": f'attachment; filename="ten-thousand-{which}.csv"'}
    return HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers)


def _stamp(hall: Room, who: Who) -> str:
    """A helper's page follows every move, and counts the minutes that a table has waited."""
    if roles.is_host(hall, who):
        return f"{stamp_of(hall, moves=True)}-{clock.now():%M}"
    return stamp_of(hall)
