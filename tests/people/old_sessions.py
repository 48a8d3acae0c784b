"""A browser as the release before devices left it."""

from django.test import Client

from games.identity import devices
from games.identity.browsers import browser_of


def as_before_devices(visitor):
    """The same person and waiting guests, known by a session alone."""
    device = browser_of(visitor.client.get("/").wsgi_request).device
    visitor.client = Client()
    visitor.client.force_login(device.person)
    session = visitor.client.session
    session["former_guests"] = [guest.pk for guest in devices.waiting_on(device)]
    session.set_expiry(devices.LIFE)
    session.save()
    device.delete()
    return visitor
