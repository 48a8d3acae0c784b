"""Results over many games: a person's, and a room's."""

from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import clock
from games.access import access
from games.access.room_lookup import room_at
from games.history.forms import StandingsForm, StatisticsForm
from games.history.periods import PERIODS, start_of
from games.history.presenters.statistics import present_records, present_statistics
from games.history.selectors.standings import records_in, standings_in
from games.history.selectors.statistics import statistics_of
from games.history.services import ask_for_reviews
from games.history.zones import zone_of
from games.web.addresses import address_of
from games.web.fields import valid
from games.web.refusals import TooMany
from games.web.right_of_way import querying_between_moves

REVIEWS_A_VISIT = 10


@require_safe
@never_cache
@querying_between_moves()
def statistics(request: HttpRequest) -> HttpResponse:
    if not (who := request.user.pk):
        return render(request, "history/statistics.html", {"figures": None, "filtered": False})
    form = StatisticsForm(request.GET)
    found = statistics_of(who, **form.kinds())
    if found.unreviewed:
        with suppress(TooMany, OperationalError):
            ask_for_reviews(games=found.unreviewed[:REVIEWS_A_VISIT], asker=address_of(request))
    context = {
        "figures": present_statistics(found, zone_of(request)) if found.games else None,
        "form": form,
        "filtered": bool(form.kinds()),
    }
    return render(request, "history/statistics.html", context)


@require_safe
@never_cache
def standings(request: HttpRequest, code: str) -> HttpResponse:
    room = room_at(request, code)
    access.require_member(room, request.user.pk)
    access.require_ordinary(room)
    period = valid(StandingsForm(request.GET))["period"] or "all"
    since = start_of(period, clock.now(), zone_of(request))
    ranked = standings_in(room, since)
    context = {
        "room": room,
        "periods": PERIODS,
        "period": period,
        "since": since,
        "standings": ranked,
        "records": present_records(records_in(room, ranked, since)),
    }
    return render(request, "history/standings.html", context)
