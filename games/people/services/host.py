"""Whoever runs the server. Cookies stay behind when its address changes, so it prints a link."""

import secrets
import threading

from django.db.models import Count, Exists, OuterRef

from games.models import Device, Person

MOST_OFFERED = 5

# Each link, with the mark of the browser that has used it. None outlasts the process that made it.
_links: dict[str, str] = {}
_lock = threading.Lock()


def make_link() -> str:
    token = secrets.token_urlsafe(24)
    _links[token] = ""
    return token


def is_usable(token: str, mark: str) -> bool:
    return _links.get(token) in ("", mark)


def use_link(token: str, mark: str) -> bool:
    """Make a link this browser's alone. It may use it again, as after a reply that was lost."""
    with _lock:
        if usable := is_usable(token, mark):
            _links[token] = mark
    return usable


def candidates() -> list[Person]:
    """Who the host may be, the likeliest first: a family may have several browsers there."""
    hosts_devices = Device.objects.filter(is_hosts=True)
    if not hosts_devices.exists():
        # They have only ever come through a tunnel. Somebody had to be first, to invite the rest.
        return list(Person.objects.filter(username=None).order_by("pk")[:1])
    known = Person.objects.filter(Exists(hosts_devices.filter(person=OuterRef("pk"))))
    return list(known.annotate(held=Count("holds")).order_by("-held", "pk")[:MOST_OFFERED])
