"""The floor: what Daphne and Channels cost with no game at all."""

import json

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

TEXT = json.dumps({"html": "x" * 3000})


class FanOut(AsyncWebsocketConsumer):
    groups = ["floor"]

    async def receive(self, text_data):
        await self.channel_layer.group_send("floor", {"type": "fan.out", "text": TEXT})

    async def fan_out(self, event):
        await self.send(event["text"])


application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": FanOut.as_asgi()})
