from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.solves import solve_when_idle
from games.learn.rules import key_of, rules_asked, rules_offered
from games.learn.thumb.presenters import present_thumb
from games.rooms.house_rules.presenters.words import rules_name
from games.web.addresses import address_of


@require_safe
@never_cache
def card(request: HttpRequest) -> HttpResponse:
    chosen = rules_asked(request)
    if request.GET.get("room"):
        solve_when_idle(wanted=[chosen.rules], asker=address_of(request))
    context = {
        "name": rules_name(chosen.rules, chosen.name),
        "thumb": present_thumb(chosen.rules),
        "preset": key_of(chosen),
        "offered": rules_offered(request, chosen),
    }
    return render(request, "learn/thumb.html", context)
