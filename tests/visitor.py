"""One browser's view of the site, through Django's test client."""

import re

from django.test import Client

DRAWN_FOR = r'name="(person|guest)" value="(\d+)"'


class Visitor:
    def __init__(self, code="", **client_options):
        self.client = Client(**client_options)
        self.code = code

    @property
    def url(self):
        return f"/r/{self.code}/"

    def create_room(self, name, **fields):
        reply = self.client.post("/rooms/", {"name": name, **fields})
        assert reply.status_code == 302, reply.text
        self.code = reply.url.split("/")[2]
        return self

    def join(self, name):
        self.does("join", name=name)
        return self

    def page(self):
        return self.client.get(self.url)

    def state(self):
        return self.client.get(f"{self.url}state.json").json()

    def post(self, action, **fields):
        return self.client.post(f"{self.url}{action}/", fields)

    def does(self, action, **fields):
        """Post, and insist that it was accepted."""
        reply = self.post(action, **fields)
        assert reply.status_code == 302, reply.context and reply.context["error"]
        return reply

    def me(self, action, fields=(), **options):
        """Post one of the forms of "Me", with the fields that say whom it was drawn for."""
        drawn_for = dict(re.findall(DRAWN_FOR, self.client.get("/me/").text))
        return self.client.post(f"/me/{action}/", drawn_for | dict(fields), **options)

    def try_move(self, do, keep="", **fields):
        fields.setdefault("version", self.state()["version"])
        return self.post("move", do=do, keep=list(keep), **fields)

    def move(self, do, keep="", **fields):
        """Move at the current version: `move("bank", "115")`."""
        self.does("move", do=do, keep=list(keep), version=self.state()["version"], **fields)
        return self.state()
