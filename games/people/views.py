"""Who you are: your name, your other devices, an optional password, and leaving for good."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.identity import devices
from games.identity.browsers import browser_of
from games.models import Device, Person
from games.people.forms import AccountForm, SignInForm
from games.people.presenters import present_leaving, present_merge_offer
from games.people.services import host, links, merging, people
from games.rooms.house_rules import services as house_rules
from games.rooms.house_rules.presenters.choices import own_choices
from games.web.addresses import address_of, is_local, site_url
from games.web.fields import NameForm
from games.web.limits import Limit
from games.web.refusals import NotFound, Refused

View = Callable[[HttpRequest], HttpResponse]

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def personal(act: Callable[[HttpRequest, Person, Device], HttpResponse]) -> View:
    """A post about oneself. Anything else leads to one's own page."""

    @wraps(act)
    def view(request: HttpRequest) -> HttpResponse:
        device = browser_of(request).device
        if request.method != "POST" or not device or not device.person:
            return redirect("me")
        Limit.CHANGES.spend(device.person.pk)
        # Else a Delete that is sent again would reach the guest who has got the device back.
        if not _is_about(request, "person", device.person):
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
    messages.success(request, text)
    return redirect("me")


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


@personal
def merge(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    guests = devices.waiting_on(device)
    if guests and _is_about(request, "guest", guests[0]):
        merging.merge(guest=guests[0], person=person)
        messages.success(request, _("Those games and seats are now yours."))
    return redirect("me")


@personal
def sign_out(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    devices.sign_out(device)
    return _after_leaving(request, device, _("You are signed out."))


@personal
def delete(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    people.delete(person=person, on=device)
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
    return redirect(_next_page(request))


@get_or_post
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    if form.is_bound and passes(request, form):
        return become(request, form.get_user(), then=_next_page(request))
    context = {"form": form, "next": request.POST.get("next") or request.GET.get("next", "")}
    status = 400 if form.is_bound else 200
    return render(request, "people/sign_in.html", context, status=status)


@get_or_post
@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, so a chat app's preview of it cannot."""
    posted = request.method == "POST"
    if posted:
        Limit.SIGN_INS.check(address_of(request))
    person = links.spend_link(token) if posted else links.linked_person(token)
    if not person:
        if posted:
            Limit.SIGN_INS.spend(address_of(request))
        raise NotFound(
            _("This link has been used or has run out. Make a new one on your other device.")
        )
    if posted:
        return become(request, person)
    return render(request, "people/link.html", {"person": person})


@get_or_post
@never_cache
def follow_hosts_link(request: HttpRequest, token: str) -> HttpResponse:
    """The link that `serve` prints. Whoever this browser is or becomes, the next one offers."""
    browser, known = browser_of(request), host.candidates()
    device = browser.device
    if request.method != "POST" and host.is_unspent(token):
        return render(request, "people/host_link.html", {"people": known})
    if not host.spend_link(token):
        if device and device.is_hosts:
            return redirect("home")
        raise NotFound(
            _(
                "This link has been used, or is from an earlier start. "
                "Open the latest that the game printed, or start the game again for another."
            )
        )
    person = next((one for one in known if _is_about(request, "person", one)), None)
    response = become(request, person) if person else redirect("home")
    devices.mark_as_hosts(browser.secret)
    return response


def passes(request: HttpRequest, form: BaseForm) -> bool:
    """Check a form that has a password. A try counts as failed until it is known to be right."""
    address = address_of(request)
    Limit.SIGN_INS.check(address)
    Limit.PASSWORDS.spend(address)
    Limit.SIGN_INS.spend(address)
    if form.is_valid():
        Limit.SIGN_INS.refund(address)
    return form.is_valid()


def become(request: HttpRequest, person: Person, *, then: str = "home") -> HttpResponse:
    """Every sign-in comes this way, which offers to merge the guest that the browser was."""
    browser = browser_of(request)
    browser.sign_in(person)
    rotate_token(request)
    return redirect("me" if devices.waiting_on(browser.device) else then)


def _next_page(request: HttpRequest) -> str:
    page = request.POST.get("next", "")
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else "home"


def _is_about(request: HttpRequest, field: str, person: Person) -> bool:
    """A page says whom its form was drawn for. A program need not."""
    return request.POST.get(field) in (None, str(person.pk))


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
    device = browser_of(request).device
    guests = devices.waiting_on(device)
    if not device or not (person := device.person):
        return render(request, "people/stranger.html", {"guest": next(iter(guests), None)})
    context = {
        "person": person,
        "offer": present_merge_offer(guests[0]) if guests else None,
        "leaving": present_leaving(person, elsewhere=devices.has_another(person, device)),
        "own_rules": own_choices(person.pk),
        "name_form": name_form or NameForm(initial={"name": person.name}),
        "account_form": account_form or AccountForm(person),
        "link": link,
        "link_is_local": is_local(link),
    }
    return render(request, "people/me.html", context, status=status)
