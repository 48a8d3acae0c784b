"""Today's challenge, and the days gone by."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.history import zones
from games.identity.guests import usual_name
from games.identity.visitors import person_of, person_or_guest
from games.learn.daily import services
from games.learn.daily.presenters import present_month, present_result, present_today
from games.learn.daily.selectors import attempts_of
from games.web.addresses import site_url
from games.web.doors import Door
from games.web.errors import wants_json
from games.web.fields import NameForm, valid
from games.web.long_work import in_worker
from games.web.refusals import NotFound, Refused, saving


@Door.SLOW
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    day = zones.today_for(request)
    if request.method != "POST":
        return _page(request, day)
    try:
        name = valid(NameForm(request.POST, usual_name=usual_name(person_of(request))))["name"]
        with saving(), person_or_guest(request, name) as person:
            room = services.begin(person=person, name=name, day=day)
    except Refused as refusal:
        if wants_json(request):
            raise
        return _page(request, day, refusal)
    return redirect(room)


@Door.SLOW
@require_safe
@never_cache
def past_day(request: HttpRequest, day: str) -> HttpResponse:
    """Show someone's own attempt on that day. Anyone else gets today's challenge."""
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        raise NotFound(_("There is no such day. Check that all of the link was copied.")) from None
    is_theirs = attempts_of(request.user.pk).filter(day=asked).exists()
    return _page(request, asked) if is_theirs else redirect("daily")


def _page(request: HttpRequest, day: date, refusal: Refused | None = None) -> HttpResponse:
    who = request.user.pk
    shown, result = present_today(who, day), None
    if who and shown.attempt and shown.attempt.finished:
        link = site_url(request, reverse("daily"))
        result = in_worker(present_result, shown.attempt, who, shown.streak, link)
    context = {
        "day": day,
        # A first visit has yet to say where it is, and its day may not be the server's.
        "day_is_known": bool(shown.attempt) or zones.COOKIE in request.COOKIES,
        "is_today": day == zones.today_for(request),
        "attempt": shown.attempt,
        "streak": shown.streak,
        "in_a_row": shown.in_a_row,
        "result": result,
        "unfinished": attempts_of(who).filter(finished=None, day__lt=day).order_by("-day").first(),
        "month": present_month(who, day) if who else None,
        "asks_name": bool(refusal) or not usual_name(person_of(request)),
        "name": request.POST.get("name", ""),
        "error": str(refusal or ""),
    }
    return render(request, "learn/daily.html", context, status=refusal.status if refusal else 200)
