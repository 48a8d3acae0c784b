"""What monitors, crawlers and home screens ask for."""

import asyncio
import logging

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.models import Room

logger = logging.getLogger(__name__)


@never_cache
async def health(request: HttpRequest) -> HttpResponse:
    layer, part = get_channel_layer(), "database"
    assert layer
    try:
        await sync_to_async(Room.objects.exists)()
        part = "channel layer"
        await asyncio.wait_for(layer.group_send("health", {"type": "health"}), 2)
    except Exception as error:
        logger.error("The %s does not answer: %r", part, error)
        return HttpResponse(f"The {part} does not answer.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")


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
