"""What `serve` tells its host: where the game is, and where its backups are."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.urls import reverse
from django.utils.timesince import timesince

from games import clock
from games.backups import databases, folders
from games.backups.automatic import Keeper
from games.people.services import host
from games.web.starting import command, serve_command
from tenk_site import network
from tenk_site.address import serve_under
from tenk_site.environment import origin

Address = IPv4Address | IPv6Address


@dataclass(frozen=True)
class Welcome:
    text: str
    url: str
    hosts_link: str = ""


def as_configured(bind: Address, local: str) -> Welcome:
    if settings.PUBLIC_URL:
        reach = f"Your proxy or tunnel should pass that address on to {local}"
        return Welcome(_open_this(settings.PUBLIC_URL) + reach, settings.PUBLIC_URL)
    if not bind.is_loopback:
        reach = f"It listens on {bind}. Set TENK_PUBLIC_URL to the address for invite links."
        return Welcome(_open_this(local) + reach, local)
    return _at_home(
        local,
        "Only this computer can reach it.\n"
        f"For friends on your Wi-Fi, stop it and run: {serve_command('lan')}\n"
        f"For friends far away: {serve_command('share')}",
    )


def open_to_lan(bind: Address, port: int) -> Welcome:
    hosts = network.lan_addresses() if bind.is_unspecified else [in_url(bind)]
    urls = [origin("http", one, port) for one in hosts]
    lines = ["Friends on the same Wi-Fi can open it too. If a firewall asks, allow it."]
    named = urlsplit(settings.PUBLIC_URL)
    if named.scheme == "http" and (named.port or 80) == port:  # a name for this very server
        urls = list(dict.fromkeys([settings.PUBLIC_URL, *urls]))
    elif settings.PUBLIC_URL:
        lines.append(
            f"TENK_PUBLIC_URL ({settings.PUBLIC_URL}) is ignored with --lan. "
            "To serve under it, start with --bind 0.0.0.0 instead."
        )
        serve_under("")
    settings.LAN_URL, *others = urls
    if others:
        lines.append(f"If they cannot, open another of this computer's: {' '.join(others)}")
    return _at_home(settings.LAN_URL, "\n".join(lines))


def share(url: str) -> Welcome:
    link = _move_to(url)
    text = (
        f"Its address is {url}/\n{_for_the_host(link)}"
        "Then send your friends a room's invite link. The address may need a minute to answer.\n"
        "It is a quick tunnel: Cloudflare carries the traffic, promises no uptime, and allows\n"
        "200 requests at once. The game stops while this computer sleeps.\n"
        "The address is new at each start. Friends then need the room's new link: they tap\n"
        "their name there, and you let them back in."
    )
    return Welcome(text, url, link)


def share_again(url: str) -> str:
    return (
        f"\nThe game has moved to {url}/\n{_for_the_host(_move_to(url))}"
        "Then send your friends the room's new invite link. The old one no longer works."
    )


def about_backups(keeper: Keeper) -> str:
    second = folders.second_place()
    lines = [_last_backup(keeper, folder) for folder in (folders.first_place(), second) if folder]
    if not second:
        lines.append(f"To keep copies in a second place too: {command('serve --backups FOLDER')}")
    if not databases.has_people(connection):
        for folder in filter(None, (folders.first_place(), second)):
            if folders.backups_in(folder) and not keeper.latest_in(folder):
                restore = command(f'restore "{folder}"')
                lines.append(f"This site is new. To get an earlier one back, stop it: {restore}")
    return "\n".join(lines)


def in_url(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def _last_backup(keeper: Keeper, folder: Path) -> str:
    failure = keeper.failure_in(folder)
    warning = f"Backing up to {folder} FAILS: {failure}." if failure else ""
    if not (latest := keeper.latest_in(folder)):
        return warning or f"No backup yet. They will go to {folder}"
    age = timesince(latest.made, clock.now(), depth=1).replace("\xa0", " ")
    when = "just now" if age.startswith("0") else f"{age} ago"
    return f"{warning}\nLast backup, {when}: {latest.file}".lstrip()


def _at_home(url: str, reach: str) -> Welcome:
    """The last start may have had another address, which kept the host's cookie."""
    if not host.candidates():
        return Welcome(_open_this(url) + reach, url)
    link = _hosts_link(url)
    advice = "If your rooms are missing there, open this link, and send it to nobody:"
    return Welcome(f"{_open_this(url)}{advice}\n\n    {link}\n\n{reach}", url, link)


def _move_to(url: str) -> str:
    """Serve under a tunnel's address, and return the host's link there."""
    serve_under(url, lasting=False)
    return _hosts_link(url)


def _for_the_host(link: str) -> str:
    advice = "Open this link yourself, and send it to nobody. It keeps your rooms yours:"
    return f"{advice}\n\n    {link}\n\n"


def _open_this(url: str) -> str:
    return f"Open this address in your browser:\n\n    {url}/\n\n"


def _hosts_link(url: str) -> str:
    return url + reverse("hosts_link", args=[host.make_link()])
