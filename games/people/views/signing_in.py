"""Becoming someone on this browser: by a password, a key or a link."""

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.identity import devices
from games.identity.browsers import browser_of
from games.identity.visitors import person_of
from games.models import Person
from games.people.forms import SignInForm, TypedKeyForm
from games.people.services import host, links
from games.web.addresses import address_of
from games.web.errors import wants_json
from games.web.fields import valid
from games.web.limits import Limit
from games.web.refusals import NotFound

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@get_or_post
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    by_key = "key" in request.POST
    form = SignInForm(request, request.POST if request.method == "POST" and not by_key else None)
    key_form = TypedKeyForm(browser_of(request), request.POST if by_key else None)
    sent = key_form if by_key else form
    if sent.is_bound and passes(request, sent):
        return become(request, sent.get_user(), then=next_page(request))
    if sent.is_bound and wants_json(request):
        valid(sent)  # It raises the first error.
    context = {
        "form": form,
        "key_form": key_form,
        "next": request.POST.get("next") or request.GET.get("next", ""),
    }
    return render(request, "people/sign_in.html", context, status=400 if sent.is_bound else 200)


@get_or_post
@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Ask, and sign in only at a POST, so that a chat app's preview spends nothing."""
    browser, posted = browser_of(request), request.method == "POST"
    if (person := person_of(request)) and links.is_link_of(token, person):
        messages.info(request, _("This device is already %(name)s.") % {"name": person})
        return redirect("home")
    if not posted and (link := links.find_link(token, browser.mark)):
        return render(request, "people/link.html", {"person": link.person})
    if posted:
        Limit.SIGN_INS.check(address_of(request))
        if person := links.use_link(token, browser.mark):
            return become(request, person)
        Limit.SIGN_INS.spend(address_of(request))
    raise NotFound(
        _("This link has been used, has run out, or was replaced. Make a new one under “Me”.")
    )


@get_or_post
@never_cache
def follow_hosts_link(request: HttpRequest, token: str) -> HttpResponse:
    """Follow the link that `serve` prints. The next one offers whoever this browser becomes."""
    browser, known = browser_of(request), host.candidates()
    device, mark = browser.device, browser.mark
    if request.method != "POST" and host.is_usable(token, mark):
        return render(request, "people/host_link.html", {"people": known})
    if not host.use_link(token, mark):
        if device and device.is_hosts:
            return redirect("home")
        raise NotFound(
            _(
                "This link has been used, or is from an earlier start. "
                "Open the latest that the game printed, or start the game again for another."
            )
        )
    person = next((one for one in known if request.POST.get("person") == str(one.pk)), None)
    response = become(request, person) if person else redirect("home")
    devices.mark_as_hosts(browser.secret)
    return response


def passes(request: HttpRequest, form: BaseForm) -> bool:
    """Check a password or a key. A try counts as failed until it is known to be right."""
    address = address_of(request)
    Limit.SIGN_INS.check(address)
    Limit.PASSWORDS.spend(address)
    Limit.SIGN_INS.spend(address)
    if form.is_valid():
        Limit.SIGN_INS.refund(address)
    return form.is_valid()


def become(request: HttpRequest, person: Person, *, then: str = "home") -> HttpResponse:
    """Sign a browser in, and offer to merge the guest that it was. Every sign-in comes here."""
    browser = browser_of(request)
    browser.sign_in(person)
    rotate_token(request)
    return redirect("me" if devices.waiting_on(browser.device) else then)


def next_page(request: HttpRequest, usual: str = "home") -> str:
    page = request.POST.get("next", "")
    return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else usual
