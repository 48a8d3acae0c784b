"""The rules form in a browser without JavaScript."""

from html.parser import HTMLParser

from tests.support import Page, nothing_changes, room_of


class Fields(HTMLParser):
    """What a browser would send, even from out of sight."""

    def __init__(self, reply):
        super().__init__()
        self.sent = {}
        self.feed(reply.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        unticked = attrs.get("type") in ("checkbox", "radio") and "checked" not in attrs
        if tag == "input" and not unticked and attrs.get("name", "csrf")[:4] != "csrf":
            default = "on" if "checked" in attrs else ""
            self.sent.setdefault(attrs["name"], []).append(attrs.get("value", default))


class RulesPage:
    def __init__(self, visitor):
        self.visitor = visitor
        self._open()

    def fill(self, **fields):
        self.fields |= {name: [value] for name, value in fields.items()}
        return self

    def press(self, **button):
        return self._show(self.visitor.post("rules/draft", **self.fields | button))

    def save(self, **button):
        """Returns the room, and opens the form afresh."""
        self.visitor.does("rules", **self.fields | button)
        self._open()
        return room_of(self.visitor)

    def refused(self, status):
        with nothing_changes():
            self._show(self.visitor.post("rules", **self.fields))
        assert self.status == status
        return self

    def _open(self):
        self._show(self.visitor.client.get(f"{self.visitor.url}rules/"))

    def _show(self, reply):
        self.page, self.fields, self.status = Page(reply), Fields(reply).sent, reply.status_code
        self.text, self.alert = self.page.text, self.page.alert
        self.shown = {attrs.get("name") for _, attrs in self.page.elements}
        return self
