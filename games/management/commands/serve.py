"""Run the site."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.urls import reverse

from games.management.base import PlainCommand
from games.people.services import host
from games.web.starting import serve_command
from tenk_site import network, server, startup, tunnel
from tenk_site.address import serve_under
from tenk_site.environment import origin

Address = IPv4Address | IPv6Address
SPARE_PORT = 18000  # Windows may reserve hundreds around 8000.


class Command(PlainCommand):
    help = "Set up the database and serve the game, to this computer alone unless told otherwise."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000")
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument("--lan", action="store_true", help="let in friends on the same Wi-Fi")
        reach.add_argument(
            "--share", action="store_true", help="let in friends far away, through cloudflared"
        )
        parser.add_argument(
            "--bind",
            type=ip_address,
            metavar="ADDRESS",
            help="the IP address to listen on; default: 127.0.0.1, or all of them with --lan",
        )

    def handle(
        self, *args: Any, port: int, lan: bool, share: bool, bind: Address | None, **_: Any
    ) -> None:
        bind = bind or ip_address("0.0.0.0" if lan else "127.0.0.1")
        local = origin("http", "127.0.0.1" if bind.is_unspecified else _host(bind), port)
        reach = "lan" if lan else "share" if share else ""
        elsewhere = serve_command(reach, port=SPARE_PORT + (port == SPARE_PORT))
        with ExitStack() as running:
            try:
                network.check_port(str(bind), port, elsewhere=elsewhere)
                running.enter_context(startup.alone_on_sqlite())
                startup.prepare()
                if share:
                    self._say("Getting an address for friends far away...")
                    welcome = _share(running.enter_context(tunnel.opened(local)))
                else:
                    welcome = _open_to_lan(bind, port) if lan else _as_configured(bind, local)
            except ImproperlyConfigured as error:
                raise CommandError(error) from None
            if not server.run(str(bind), port, on_ready=lambda: self._announce(welcome)):
                raise CommandError(f"Another program took port {port}. Try: {elsewhere}")

    def _announce(self, welcome: str) -> None:
        self._say(
            f"Ten Thousand is running. {welcome}\n"
            f"Its data folder is {settings.DATA_DIR}\n"
            "Leave this window open while you play. Press Ctrl+C to stop."
        )

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _as_configured(bind: Address, local: str) -> str:
    if settings.PUBLIC_URL:
        reach = f"Your proxy or tunnel should pass that address on to {local}"
    elif bind.is_loopback:
        reach = (
            f"{_way_back(local)}Only this computer can reach it.\n"
            f"For friends on your Wi-Fi, stop it and run: {serve_command('lan')}\n"
            f"For friends far away: {serve_command('share')}"
        )
    else:
        reach = f"It listens on {bind}. Set TENK_PUBLIC_URL to the address for invite links."
    return _open_this(settings.PUBLIC_URL or local) + reach


def _open_to_lan(bind: Address, port: int) -> str:
    hosts = network.lan_addresses() if bind.is_unspecified else [_host(bind)]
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
    return _open_this(settings.LAN_URL) + _way_back(settings.LAN_URL) + "\n".join(lines)


def _share(url: str) -> str:
    serve_under(url)
    return (
        f"Its address is {url}/\n"
        "Open this link yourself, and send it to nobody. It works once, and keeps your rooms yours:"
        f"\n\n    {_hosts_link(url)}\n\n"
        "Then send your friends a room's invite link. The address may need a minute to answer.\n"
        "It is a quick tunnel: Cloudflare carries the traffic, promises no uptime, and allows\n"
        "200 requests at once. The game stops while this computer sleeps.\n"
        "The address is new at each start. Friends then need the room's new link: they join\n"
        "under their old name, and you give them their seat back."
    )


def _open_this(url: str) -> str:
    return f"Open this address in your browser:\n\n    {url}/\n\n"


def _way_back(url: str) -> str:
    """The last start may have had another address, which kept the host's cookie."""
    if not host.candidates():
        return ""
    advice = "If your rooms are missing there, open this link, and send it to nobody:"
    return f"{advice}\n\n    {_hosts_link(url)}\n\n"


def _hosts_link(url: str) -> str:
    return url + reverse("hosts_link", args=[host.make_link()])


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
