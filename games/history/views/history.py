"""A person's own games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.forms import HistoryForm
from games.history.presenters.history import opponents_in, present_row, room_label
from games.history.selectors.history import Filters, page_of_games, recent_lineups


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    who = request.user.pk
    if not who or not (lineups := recent_lineups(who)):
        return render(request, "history/no_games.html")
    form = HistoryForm(request.GET)
    filters = form.filters()
    form.offer_rooms({room: room_label(lineup) for room, lineup in lineups.items()})
    asked = form.cleaned_data
    page = page_of_games(who, filters, before=asked.get("before"), after=asked.get("after"))
    context = {
        "form": form,
        "filtered": filters != Filters(),
        "opponents": opponents_in(lineups.values(), who),
        "page": page,
        "rows": [present_row(player) for player in page.players],
    }
    return render(request, "history/my_games.html", context)
