"""A person's own games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.forms import HistoryForm
from games.history.presenters.history import opponents_in, present_row, room_labels
from games.history.selectors.history import (
    Filters,
    busted_in,
    page_of_games,
    recent_lineups,
    rules_names_of,
)
from games.history.zones import zone_of


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    who = request.user.pk
    if not who or not (lineups := recent_lineups(who)):
        return render(request, "history/no_games.html")
    form, zone = HistoryForm(request.GET, rules_names_of(who)), zone_of(request)
    filters = form.filters(zone)
    form.offer_rooms(room_labels(lineups, zone))
    asked = form.cleaned_data
    page = page_of_games(who, filters, before=asked.get("before"), after=asked.get("after"))
    busted = busted_in([player.game for player in page.players])
    context = {
        "form": form,
        "filtered": filters != Filters(),
        "opponents": opponents_in(lineups.values(), who),
        "page": page,
        "rows": [present_row(player, busted[player.game_id]) for player in page.players],
    }
    return render(request, "history/my_games.html", context)
