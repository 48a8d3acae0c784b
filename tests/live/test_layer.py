import asyncio
import weakref

from games.live.layer import LocalLayer


class Event(dict):
    """A dict that can be watched for its release."""


def test_a_socket_that_closes_with_events_unread_leaves_nothing_behind():
    async def visit(layer):
        channel = await layer.new_channel()
        await layer.group_add("room", channel)
        unread = Event(number=2)
        await layer.group_send("room", {"number": 1})
        await layer.group_send("room", unread)
        assert await layer.receive(channel) == {"number": 1}
        await layer.group_discard("room", channel)
        return weakref.ref(unread)

    layer = LocalLayer()
    assert asyncio.run(visit(layer))() is None
