"""Who you are: your name, your other devices, a key or a password, and leaving for good."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render, resolve_url
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.identity import devices
from games.identity.browsers import browser_of
from games.models import Device, Person
from games.people.forms import AccountForm, KeyForm
from games.people.presenters import in_groups, present_leaving, present_merge_offer
from games.people.services import departures, links, people
from games.people.views.signing_in import next_page, passes
from games.rooms.house_rules import services as house_rules
from games.rooms.house_rules.presenters.choices import own_choices
from games.web.addresses import is_local, site_url
from games.web.errors import wants_json
from games.web.fields import NameForm, valid
from games.web.limits import Limit
from games.web.refusals import Forbidden, Refused

View = Callable[[HttpRequest], HttpResponse]


def personal(act: Callable[[HttpRequest, Person, Device], HttpResponse]) -> View:
    """A post about oneself. Anything else leads to one's own page."""

    @wraps(act)
    def view(request: HttpRequest) -> HttpResponse:
        device = browser_of(request).device
        if request.method != "POST" or not device or not device.person:
            return redirect("me")
        Limit.CHANGES.spend(device.person.pk)
        # Else a Delete that is sent again would reach the guest who has got the device back.
        if request.POST.get("person") != str(device.person.pk):
            text = _("This device is now %(name)s, so nothing more was changed.")
            messages.info(request, text % {"name": device.person})
            return redirect("me")
        return act(request, device.person, device)

    return view


@require_safe
def me(request: HttpRequest) -> HttpResponse:
    return _my_page(request)


@personal
def rename(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    form = NameForm(request.POST)
    if not form.is_valid():
        return _my_page(request, 400, name_form=form)
    if people.rename(person=person, name=form.cleaned_data["name"]):
        text = _("Renamed, except in rooms where someone already has that name.")
    else:
        text = _("You are now %(name)s.") % {"name": person.name}
    if "next" not in request.POST:  # A room shows the new name itself.
        messages.success(request, text)
    return redirect(next_page(request, "me"))


@personal
def forget_rules(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    house_rules.forget(person=person, key=request.POST.get("rules", ""))
    messages.success(request, _("Those rules are off your list. Rooms that play them still do."))
    return redirect("me")


@personal
def set_account(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    form = AccountForm(person, request.POST)
    if passes(request, form):
        asked = form.cleaned_data
        try:
            changed = people.set_credentials(
                person=person, username=asked["username"], password=asked["password"], on=device
            )
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            if changed:
                text = _("Saved. Your other devices are signed out, and need the new password.")
            else:
                text = _("Saved. You can now sign in on any device.")
            messages.success(request, text)
            return redirect("me")
    return _my_page(request, 400, account_form=form)


@personal
def make_link(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    link = site_url(request, reverse("link", args=[links.make_link(person=person)]))
    return _my_page(request, link=link)


@never_cache
def make_key(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect(reverse("me", fragment="key"))
    device = browser_of(request).device
    if not device or not (person := device.person):
        raise Forbidden(_("Nobody plays on this browser yet, so there is no key to make."))
    Limit.CHANGES.spend(person.pk)
    key = links.make_key(person=person, on=device, **valid(KeyForm(request.POST)))
    link = site_url(request, reverse("link", args=[key]))
    if wants_json(request):
        return JsonResponse({"link": link})
    back = resolve_url(next_page(request, "me"))
    context = {"person": person, "link": link, "code": in_groups(key), "next": back}
    context["site"] = site_url(request, "/")
    return render(request, "people/key.html", context)


@personal
def decline_key(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    links.decline_key(person)
    return redirect(next_page(request))


@personal
def merge(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    guests = devices.waiting_on(device)
    if guests and request.POST.get("guest") == str(guests[0].pk):
        if departures.merge(guest=guests[0], person=person):
            messages.success(request, _("Those games and seats are now yours."))
        else:
            messages.success(request, _("Those games and seats will be yours in a minute or two."))
    return redirect("me")


@personal
def sign_out(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    devices.sign_out(device)
    return _after_leaving(request, device, _("You are signed out."))


@personal
def delete(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    departures.delete(person=person, on=device)
    return _after_leaving(request, device, _("Your data has been deleted."))


def come_back(request: HttpRequest) -> HttpResponse:
    """As the guest who signed out here, and is on no other device."""
    device = browser_of(request).device
    if request.method == "POST" and device and not device.person:
        devices.step_back(device)
    return redirect("home")


def dismiss_notice(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and (device := browser_of(request).device):
        devices.dismiss_notice(device)
    return redirect(next_page(request))


def _after_leaving(request: HttpRequest, device: Device, text: str) -> HttpResponse:
    messages.success(request, text)
    if guest := device.person:
        text = _("This device is %(name)s again, whose games and seats were kept apart.")
        messages.info(request, text % {"name": guest})
    return redirect("home")


@never_cache
def _my_page(
    request: HttpRequest,
    status: int = 200,
    *,
    name_form: NameForm | None = None,
    account_form: AccountForm | None = None,
    link: str = "",
) -> HttpResponse:
    if (refused := name_form or account_form) and wants_json(request):
        valid(refused)  # It raises the first error.
    device = browser_of(request).device
    guests = devices.waiting_on(device)
    if not device or not (person := device.person):
        return render(request, "people/stranger.html", {"guest": next(iter(guests), None)})
    context = {
        "person": person,
        "offer": present_merge_offer(guests[0]) if guests else None,
        "leaving": present_leaving(person, elsewhere=devices.has_another(person, device)),
        "has_key": links.keys_of(person).exists(),
        "own_rules": own_choices(person.pk),
        "name_form": name_form or NameForm(initial={"name": person.name}),
        "account_form": account_form or AccountForm(person),
        "link": link,
        "link_is_local": is_local(link),
    }
    return render(request, "people/me.html", context, status=status)
