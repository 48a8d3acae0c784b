"""Whoever runs the server. Cookies stay behind when its address changes, so it prints a link."""

import secrets

from django.db.models import Count, Exists, OuterRef

from games.models import Device, Person

MOST_OFFERED = 5

_unspent: set[str] = set()  # A link lasts no longer than the process that printed it.


def make_link() -> str:
    token = secrets.token_urlsafe(24)
    _unspent.add(token)
    return token


def is_unspent(token: str) -> bool:
    return token in _unspent


def spend_link(token: str) -> bool:
    try:
        _unspent.remove(token)
    except KeyError:
        return False
    return True


def candidates() -> list[Person]:
    """Who the host may be, the likeliest first: a family may have several browsers there."""
    hosts_devices = Device.objects.filter(is_hosts=True)
    if not hosts_devices.exists():
        # They have only ever come through a tunnel. Somebody had to be first, to invite the rest.
        return list(Person.objects.filter(username=None).order_by("pk")[:1])
    known = Person.objects.filter(Exists(hosts_devices.filter(person=OuterRef("pk"))))
    return list(known.annotate(held=Count("seats")).order_by("-held", "pk")[:MOST_OFFERED])
