"""A person's results over many games."""

from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.forms import StatisticsForm
from games.history.presenters.statistics import present_statistics
from games.history.selectors.statistics import statistics_of
from games.history.services import ask_for_reviews
from games.history.zones import zone_of
from games.web.addresses import address_of
from games.web.doors import Door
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
