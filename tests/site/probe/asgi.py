from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter

from tenk_site import asgi


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data):
        await self.send(text_data)


application = ProtocolTypeRouter({"http": asgi.application, "websocket": Echo.as_asgi()})
