"""The server without `serve`, which would refuse to be the second on one SQLite database."""

import sys

import django

if __name__ == "__main__":
    django.setup()
    from tenk_site import server

    server.run("127.0.0.1", int(sys.argv[-1]), on_ready=lambda: None)
