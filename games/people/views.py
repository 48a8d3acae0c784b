"""Who you are: your name, your other devices, an optional password, and leaving for good."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.common.events import RightsChanged, publish
from games.common.fields import NameForm
from games.common.limits import Limit
from games.common.refusals import NotFound, Refused
from games.common.visitors import address_of, is_local, person_of, site_url
from games.models import Person
from games.people.forms import AccountForm, SignInForm
from games.people.presenters import present_merge_offer
from games.people.services import people

# The guests that this browser was before it signed in, latest first, until they are merged.
FORMER_GUESTS = "former_guests"

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def personal(act: Callable[[HttpRequest, Person], HttpResponse]) -> Callable[..., HttpResponse]:
    """A post about oneself. Anything else leads to one's own page."""

    @wraps(act)
    def view(request: HttpRequest) -> HttpResponse:
        person = person_of(request)
        if request.method != "POST" or not person:
            return redirect("me")
        Limit.CHANGES.spend(person.pk)
        return act(request, person)

    return view


@require_safe
def me(request: HttpRequest) -> HttpResponse:
    return _my_page(request)


@personal
def rename(request: HttpRequest, person: Person) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        return _my_page(request, 400, name_form=form)
    if people.rename(person=person, name=form.cleaned_data["name"]):
        text = _("Renamed, except in rooms where someone already has that name.")
    else:
        text = _("You are now %(name)s.") % {"name": person.name}
    messages.success(request, text)
    return redirect("me")


@personal
def set_account(request: HttpRequest, person: Person) -> HttpResponse:
    Limit.SIGN_INS.spend(address_of(request))
    form = AccountForm(person, request.POST)
    if form.is_valid():
        asked = form.cleaned_data
        try:
            people.set_credentials(
                person=person, username=asked["username"], password=asked["password"]
            )
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            auth.update_session_auth_hash(request, person)
            messages.success(request, _("Saved. You can now sign in on any device."))
            return redirect("me")
    return _my_page(request, 400, account_form=form)


@personal
def make_link(request: HttpRequest, person: Person) -> HttpResponse:
    link = site_url(request, reverse("link", args=[people.make_link(person=person)]))
    return _my_page(request, link=link)


@personal
def merge(request: HttpRequest, person: Person) -> HttpResponse:
    if guests := _former_guests(request):
        people.merge(guest=guests[0], person=person)
        messages.success(request, _("Those games and seats are now yours."))
    return redirect("me")


@personal
def sign_out(request: HttpRequest, person: Person) -> HttpResponse:
    _step_back(request)
    publish(RightsChanged(person.pk))
    return redirect("home")


@personal
def delete(request: HttpRequest, person: Person) -> HttpResponse:
    people.delete(person=person)
    _step_back(request)
    messages.success(request, _("Your data has been deleted."))
    return redirect("home")


@get_or_post
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    if form.is_bound:
        Limit.SIGN_INS.spend(address_of(request))
        if form.is_valid():
            return _become(request, form.get_user())
    status = 400 if form.is_bound else 200
    return render(request, "people/sign_in.html", {"form": form}, status=status)


@get_or_post
@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, so a chat app's preview of it cannot."""
    posted = request.method == "POST"
    if posted:
        Limit.SIGN_INS.spend(address_of(request))
    person = people.spend_link(token) if posted else people.linked_person(token)
    if not person:
        raise NotFound(
            _("This link has been used or has run out. Make a new one on your other device.")
        )
    if posted:
        return _become(request, person)
    return render(request, "people/link.html", {"person": person})


def _become(request: HttpRequest, person: Person) -> HttpResponse:
    before, guests = person_of(request), _former_guests(request)
    if before and not before.username and (before.seats.exists() or before.players.exists()):
        guests.insert(0, before)
    _log_in(request, person, guests)
    if before:
        publish(RightsChanged(before.pk))
    return redirect("me" if request.session[FORMER_GUESTS] else "home")


def _step_back(request: HttpRequest) -> None:
    """Sign out, to the guest that this browser was if their games were kept apart."""
    guests = _former_guests(request)
    auth.logout(request)
    if guests:
        _log_in(request, guests[0], guests)


def _log_in(request: HttpRequest, person: Person, guests: list[Person]) -> None:
    auth.login(request, person)
    request.session[FORMER_GUESTS] = [guest.pk for guest in guests if guest != person]


def _former_guests(request: HttpRequest) -> list[Person]:
    ids = request.session.get(FORMER_GUESTS, [])
    guests = Person.objects.filter(username=None).in_bulk(ids)
    return [guests[pk] for pk in ids if pk in guests]


@never_cache
def _my_page(
    request: HttpRequest,
    status: int = 200,
    *,
    name_form: NameForm | None = None,
    account_form: AccountForm | None = None,
    link: str = "",
) -> HttpResponse:
    if not (person := person_of(request)):
        return render(request, "people/stranger.html")
    guests = _former_guests(request)
    context = {
        "person": person,
        "offer": present_merge_offer(guests[0]) if guests else None,
        "name_form": name_form or NameForm(initial={"name": person.name}),
        "account_form": account_form or AccountForm(person),
        "link": link,
        "link_is_local": is_local(link),
    }
    return render(request, "people/me.html", context, status=status)
