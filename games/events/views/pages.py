"""Reading an event: its page, its projector, its state and its files."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games import clock
from games.access import roles
from games.access.offers import LASTING, allowed
from games.access.presence import presence_in
from games.access.roles import Who
from games.access.room_lookup import room_at
from games.events import presenters, projector
from games.events.files import as_csv
from games.events.forms import SIZES
from games.events.selectors import entrants_of, event_in, latest_round, sittings_in, stamp_of
from games.events.services.rounds import can_close
from games.events.services.tables import has_room
from games.history.cache import cached_for_room
from games.identity.guests import usual_name
from games.identity.visitors import person_of
from games.models import Room, Seat
from games.rooms.house_rules.presenters.words import rules_name
from games.rooms.presenters.newcomers import Newcomers, present_newcomers
from games.rooms.selectors import removed_from
from games.web.addresses import is_local, site_url
from games.web.doors import Door
from games.web.long_work import in_worker
from games.web.refusals import Refused

LOOK_EVERY = 3  # seconds
LOOKS_A_SECOND = 20  # from all entrants together, so that a large event's look less often


@dataclass(frozen=True)
class You:
    seats: list[Seat]
    own: Seat | None
    helper: bool
    removed: bool


@dataclass(frozen=True)
class Page:
    """What the templates that an event shares with rooms ask for."""

    you: You
    newcomers: Newcomers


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
    who, found, link = request.user.pk, event_in(hall), site_url(request, hall.get_absolute_url())
    seats, helper = roles.seats_of(hall, who), roles.is_host(hall, who)
    you = You(
        seats,
        next(iter(roles.own_seats(hall, who)), None),
        helper,
        not seats and roles.is_removed(hall, who),
    )
    stamp, round_ = _stamp(hall, who), latest_round(found)
    results = cached_for_room(presenters.draw_results, hall, stamp_of(hall))
    sittings, presence = sittings_in(round_) if helper else [], presence_in(hall)
    context = {
        "room": hall,
        "event": found,
        "page": Page(you, present_newcomers(hall, who, presence)),
        "round": round_,
        "rounds": round_.number if round_ else 0,
        "rules": rules_name(hall.ruleset, hall.rules_name),
        "entrants": entrants_of(hall),
        "places": presenters.places_of(hall, who),
        "results": results,
        "own_result": you.own and results.any_played and results.own.get(you.own.pk),
        "tables": list(map(presenters.present_progress, sittings)),
        "playing": sum(not one.game.finished for one in sittings),
        "can_ring": any(not one.game.finished and can_close(one.game) for one in sittings),
        "can_take_back": bool(sittings) and not any(one.has_begun for one in sittings),
        "unseated": [
            seat for seat in entrants_of(hall) if not any(one.player_of(seat) for one in sittings)
        ]
        if any(has_room(found, one) for one in sittings)
        else [],
        "sizes": SIZES,
        "link": link,
        "link_is_local": helper and not round_ and is_local(link),
        "panel": panel,
        "error": str(refusal or ""),
        "typed": {
            "name": request.POST.get("name", usual_name(person_of(request))),
            "names": request.POST.get("names", ""),
        },
        "given": given,
        "stamp": stamp,
        "every": LOOK_EVERY if helper else max(LOOK_EVERY, len(hall.roster) // LOOKS_A_SECOND),
    }
    template, (name, _dash, row) = hall.kind.page, panel.partition("-")
    if given:
        template = "events/give.html"
    elif name == "people" and seats:
        row = row or request.POST.get("seat", "")
        seat = next((one for one in hall.roster if str(one.pk) == row), None)
        template = "events/person.html" if seat else "events/people.html"
        context |= {
            "people": sorted(hall.roster if helper else seats, key=lambda one: one.name_key),
            "removed": removed_from(hall) if helper else [],
            "seat": seat,
            "may": allowed(LASTING, hall, who, presence, seat) if seat else [],
            "sitting": next((one for one in sittings if seat and one.player_of(seat)), None),
            "open_tables": [one for one in sittings if has_room(found, one)],
        }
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
    return JsonResponse(cached_for_room(presenters.state_json, hall, stamp_of(hall)))


@Door.SLOW
@require_safe
@never_cache
def tv(request: HttpRequest, code: str) -> HttpResponse:
    hall = hall_at(request, code)
    results = cached_for_room(presenters.present_results, hall, stamp_of(hall))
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
        "results": cached_for_room(presenters.draw_results, hall, stamp_of(hall)),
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
