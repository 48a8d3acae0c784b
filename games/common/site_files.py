"""The files that crawlers and home screens ask every site for."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _


def robots(request: HttpRequest) -> HttpResponse:
    """Nothing is disallowed: a crawler must fetch a private page to see its "noindex"."""
    return HttpResponse("User-agent: *\nDisallow:\n", "text/plain")


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"common/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    data = {
        "name": _("Ten Thousand"),
        "short_name": "10,000",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14523c",
        "theme_color": "#14523c",
        "icons": icons,
    }
    return JsonResponse(data, content_type="application/manifest+json")
