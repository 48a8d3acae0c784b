"""Run the site."""

from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from games.backups import automatic, folders
from games.management import browser, database, welcome
from games.management.base import PlainCommand
from games.management.welcome import Address, Welcome
from games.web.starting import serve_command
from tenk_site import network, server, startup
from tenk_site.environment import origin
from tenk_site.tunnel import Tunnel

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
        parser.add_argument(
            "--backups",
            metavar="FOLDER",
            help="keep backups there too, from now on; `none` ends that",
        )
        parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
        parser.add_argument(
            "--new-key",
            action="store_true",
            help="go on although the database was made under another secret key",
        )

    def handle(
        self, *args: Any, port: int, lan: bool, share: bool, bind: Address | None, **options: Any
    ) -> None:
        bind = bind or ip_address("0.0.0.0" if lan else "127.0.0.1")
        if settings.DEBUG and (share or settings.PUBLIC_URL or not bind.is_loopback):
            raise CommandError("Tracebacks show secrets, so `make dev` serves this computer alone.")
        local = origin("http", "127.0.0.1" if bind.is_unspecified else welcome.in_url(bind), port)
        reach = "lan" if lan else "share" if share else ""
        elsewhere = serve_command(reach, port=SPARE_PORT + (port == SPARE_PORT))
        network.check_port(str(bind), port, elsewhere=elsewhere)
        startup.unwind_when_stopped()
        with suppress(KeyboardInterrupt), ExitStack() as running:
            running.enter_context(startup.alone_on_sqlite())
            if options["backups"]:
                _choose_second_place(options["backups"])
            startup.prepare(new_key=options["new_key"])
            about_data = [f"Its data folder is {settings.DATA_DIR}"]
            if connection.vendor == "sqlite":
                about_data.append(welcome.about_backups(running.enter_context(automatic.keeping())))
            if share:
                greeting = self._share(local, running)
            elif lan:
                greeting = welcome.open_to_lan(bind, port)
            else:
                greeting = welcome.as_configured(bind, local)

            def announce() -> None:
                farewell = "Leave this window open while you play. Press Ctrl+C to stop."
                self._say(f"Ten Thousand is running. {greeting.text}\n", *about_data, farewell)
                if not options["no_browser"] and browser.is_at_hand():
                    browser.open_game(greeting)

            if not server.run(str(bind), port, on_ready=announce):
                raise CommandError(f"Another program took port {port}. Try: {elsewhere}")

    def _share(self, local: str, running: ExitStack) -> Welcome:
        self._say("Getting an address for friends far away...")
        tunnel = Tunnel(local, settings.DATA_DIR, self._say)
        running.callback(tunnel.close)
        greeting = welcome.share(tunnel.open())
        tunnel.keep_open(on_move=lambda url: self._say(welcome.share_again(url)))
        return greeting

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _choose_second_place(name: str) -> None:
    database.require_sqlite("pg_dump, from a timer or a cron job")
    folder = None if name == "none" else Path(name).expanduser().absolute()
    with startup.one_at_a_time():
        folders.set_second_place(folder)
    if folder:
        # Made only now: later, a folder that is missing is a drive that is not plugged in.
        with suppress(OSError):  # The first backup there says why it fails.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)
