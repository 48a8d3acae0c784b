"""What a monitor asks for: whether the database and the channel layer answer."""

import asyncio
import logging

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.models import Room
from games.web.doors import Door

logger = logging.getLogger(__name__)


@Door.QUICK
@never_cache
async def health(request: HttpRequest) -> HttpResponse:
    layer, part = get_channel_layer(), "database"
    try:
        await sync_to_async(Room.objects.exists)()
        if layer:
            part = "channel layer"
            await asyncio.wait_for(layer.group_send("health", {"type": "health"}), 2)
    except Exception as error:
        logger.error("The %s does not answer: %r", part, error)
        return HttpResponse(f"The {part} does not answer.\n", "text/plain", 503)
    return HttpResponse("ok\n", "text/plain")
