"""The person who is asking, who becomes a guest with their first post."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest

from games.identity import devices
from games.identity.browsers import browser_of
from games.identity.guests import create_guest, usual_name
from games.models import Person
from games.web.addresses import address_of
from games.web.limits import Limit


def person_of(request: HttpRequest) -> Person | None:
    return request.user if isinstance(request.user, Person) else None


@contextmanager
def person_or_guest(request: HttpRequest, name: str) -> Iterator[Person]:
    """Who is asking, for one transaction. A new guest is kept only if that goes through."""
    if person := person_of(request):
        with transaction.atomic():
            if not usual_name(person):
                person.name, person.nameless = name, False
                person.save(update_fields=["name", "nameless"])
            yield person
        return
    Limit.GUESTS.spend(address_of(request))
    browser = browser_of(request)
    with transaction.atomic():
        device = devices.claim(browser.secret)
        # The same post, sent twice at once, may have got here first.
        guest = device.person or create_guest(name=name)
        devices.give(device, guest)
        yield guest
    browser.device, request.user = device, guest
