"""Run the site."""

from argparse import ArgumentParser, ArgumentTypeError
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError

from tenk_site import network, server, startup
from tenk_site.environment import origin

Address = IPv4Address | IPv6Address


class Command(BaseCommand):
    help = "Set up the database and serve the game, to this computer alone unless told otherwise."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=_port, default=8000, metavar="N", help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let in friends on the same Wi-Fi")
        parser.add_argument(
            "--bind",
            type=ip_address,
            metavar="ADDRESS",
            help="the IP address to listen on; default: 127.0.0.1, or all of them with --lan",
        )

    def handle(self, *args: Any, port: int, lan: bool, bind: Address | None, **_: Any) -> None:
        bind = bind or ip_address("0.0.0.0" if lan else "127.0.0.1")
        try:
            network.check_port(str(bind), port)
            if lan and not settings.PUBLIC_URL:
                host = network.lan_address() if bind.is_unspecified else _host(bind)
                settings.PUBLIC_URL = origin("http", host, port)
            startup.prepare()
        except ImproperlyConfigured as error:
            raise CommandError(error) from None
        if not server.run(str(bind), port, on_ready=lambda: self._announce(bind, port, lan=lan)):
            raise CommandError(f"Another program took port {port}. Try --port with another.")

    def _announce(self, bind: Address, port: int, *, lan: bool) -> None:
        local = origin("http", "127.0.0.1" if bind.is_unspecified else _host(bind), port)
        if lan:
            reach = "Friends on the same Wi-Fi can open it too. If a firewall asks, allow it."
        elif settings.PUBLIC_URL:
            reach = f"Your proxy or tunnel should pass that address on to {local}"
        elif bind.is_loopback:
            reach = "Only this computer can reach it. For friends on your Wi-Fi, start with --lan."
        else:
            reach = f"It listens on {bind}. Set TENK_PUBLIC_URL to the address for invite links."
        self.stdout.write(
            "Ten Thousand is running. Open this address in your browser:\n\n"
            f"    {settings.PUBLIC_URL or local}/\n\n"
            f"{reach}\n"
            f"Its data folder is {settings.DATA_DIR}\n"
            "Leave this window open while you play. Press Ctrl+C to stop."
        )
        self.stdout.flush()


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)
