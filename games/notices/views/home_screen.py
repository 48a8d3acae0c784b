"""The site as an icon on a home screen, which is where an iPhone gets notices."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.identity.browsers import browser_of
from games.language.numbers import number
from games.notices.services import icons
from games.people.views.signing_in import become, get_or_post

OWN_COOKIES = re.compile("iPhone|iPad|Macintosh")  # An iPad calls itself a Mac.


@never_cache
def manifest(request: HttpRequest) -> HttpResponse:
    pictures = [
        {
            "src": static(f"web/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    data = {
        "name": _("Ten Thousand"),
        "short_name": number(10000),
        "lang": get_language(),
        "id": "/",
        "scope": "/",
        "start_url": _start_url(request),
        "display": "standalone",
        "background_color": "#14523c",
        "theme_color": "#14523c",
        "icons": pictures,
    }
    return JsonResponse(data, content_type="application/manifest+json")


@get_or_post
@never_cache
def arrive(request: HttpRequest, token: str) -> HttpResponse:
    """The icon opens this every time. Only a POST signs in."""
    browser = browser_of(request)
    here = browser.device
    if here and here.person:
        return redirect("home")
    if request.method != "POST" and (person := icons.linked_person(token, browser.mark)):
        return render(request, "people/link.html", {"person": person})
    if request.method == "POST" and (person := icons.use_link(token, browser.mark)):
        return become(request, person)
    if not here:
        text = _(
            # Translators: the icon is the site's own, on a phone's home screen.
            "This icon does not know who you are. If you have games, remove the icon, open the "
            "site in your browser, and add the site to the home screen again."
        )
        messages.info(request, text)
    return redirect("home")


def _start_url(request: HttpRequest) -> str:
    if not OWN_COOKIES.search(request.headers.get("User-Agent", "")):
        return "/"
    device = browser_of(request).device
    if not device or not device.pk or not device.person:
        return "/"
    return reverse("icon", args=[icons.make_link(device)])
