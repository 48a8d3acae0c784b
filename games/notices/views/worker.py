"""The service worker, and the page that it shows when the site is out of reach."""

import hashlib
import json

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.identity.browsers import browser_of
from games.language.readers import Reader
from games.notices.services import subscriptions

OFFLINE_FILES = ("base.css", "pages.css", "icon.svg")


@require_safe
@cache_control(no_cache=True, private=True)
def worker(request: HttpRequest) -> HttpResponse:
    """A browser asks for this after each page, so here notices learn of a change of language.

    Its address never changes. Its text does with whatever it keeps, and browsers then update.
    """
    if (device := browser_of(request).device) and device.pk:
        subscriptions.follow_reader(device=device, reader=Reader.of(request))
    site = {
        "offline": reverse("offline"),
        "notices": reverse("notices"),
        "files": [static(f"web/{name}") for name in OFFLINE_FILES],
        "icon": static("web/icon-192.png"),
        "version": hashlib.sha256(_offline_page().encode()).hexdigest()[:12],
    }
    code = json.dumps(static("notices/worker.js"))
    return HttpResponse(
        f"self.site = {json.dumps(site)};\nimportScripts({code});\n", "text/javascript"
    )


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


def _offline_page() -> str:
    """Without the request, since it outlasts whoever is signed in."""
    return render_to_string("notices/offline.html")
