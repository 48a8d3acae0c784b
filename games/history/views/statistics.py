"""Results over many games: a person's, and a room's."""

from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import clock
from games.access import roles
from games.access.room_lookup import room_at
from games.history.cache import cached_for_room
from games.history.forms import StandingsForm, StatisticsForm
from games.history.periods import PERIODS, start_of
from games.history.presenters.statistics import present_records, present_statistics
from games.history.selectors.standings import standings_and_records
from games.history.selectors.statistics import statistics_of
from games.history.services import ask_for_reviews
from games.history.zones import zone_of
from games.web.addresses import address_of
from games.web.doors import Door
from games.web.fields import valid
from games.web.long_work import in_worker
from games.web.refusals import TooMany

REVIEWS_A_VISIT = 10


@Door.SLOW
@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    if not (who := request.user.pk):
        return render(request, "history/statistics.html", {"figures": None, "filtered": False})
    form = StatisticsForm(request.GET)
    found = in_worker(statistics_of, who, **form.kinds())
    if found.unreviewed:
        with suppress(TooMany, OperationalError):
            ask_for_reviews(games=found.unreviewed[:REVIEWS_A_VISIT], asker=address_of(request))
    context = {
        "figures": present_statistics(found, zone_of(request)) if found.games else None,
        "form": form,
        "filtered": bool(form.kinds()),
    }
    return render(request, "history/statistics.html", context)


@Door.SLOW
@require_safe
@never_cache
def standings(request: HttpRequest, code: str) -> HttpResponse:
    room = room_at(request, code)
    roles.require_member(room, request.user.pk)
    roles.require_company(room)
    period = valid(StandingsForm(request.GET))["period"] or "all"
    since = start_of(period, clock.now(), zone_of(request))
    ranked, records = cached_for_room(standings_and_records, room, since)
    context = {
        "room": room,
        "periods": PERIODS,
        "period": period,
        "since": since,
        "standings": ranked,
        "records": present_records(records),
    }
    return render(request, "history/standings.html", context)
