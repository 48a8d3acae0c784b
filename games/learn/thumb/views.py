from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.solves import solve_when_idle
from games.learn.rules import key_of, rules_asked, rules_offered
from games.learn.thumb.presenters import present_thumb
from games.learn.thumb.services import ask_for_card
from games.rooms.house_rules.presenters.words import rules_name
from games.web.addresses import address_of
from games.web.doors import Door
from games.web.long_work import in_worker

LOOK_AGAIN_AFTER = 3  # seconds


@Door.SLOW
@require_safe
@never_cache
def card(request: HttpRequest) -> HttpResponse:
    chosen = rules_asked(request)
    if request.GET.get("room"):
        solve_when_idle(wanted=[chosen.rules], asker=address_of(request))
    derived = ask_for_card(rules=chosen.rules, asker=address_of(request))
    context = {
        "name": rules_name(chosen.rules, chosen.name),
        "thumb": derived and in_worker(present_thumb, chosen.rules, derived),
        "of_a_room": "room" in request.GET,
        "preset": key_of(chosen),
        "offered": rules_offered(request, chosen),
    }
    if derived:
        return render(request, "learn/thumb.html", context)
    response = render(request, "learn/thumb_pending.html", context)
    response["Refresh"] = LOOK_AGAIN_AFTER
    return response
