"""The posts that a room's page offers: what its buttons would send, as a browser sends it."""

import json
from html.parser import HTMLParser

from tests.support import VOID

# The table's parts that the style sheet shows only where the room has a class.
NEEDS = {
    "for-mover": "mine",
    "for-scorer": "scorer",
    "for-stalled": "stalled",
    "for-player": "player",
    "for-member": "member",
    "guide": "guided",
}
TYPED = {"name": "Newcomer", "names": "Newcomer", "text": "Hello", "points": "1000"}


class Controls(HTMLParser):
    def __init__(self, reply):
        super().__init__()
        self.forms, self.fields, self.buttons = {}, [], []
        self.classes, self.keeps = set(), {}
        self._open, self._select = [], None
        self.feed(reply.text)

    def posts(self):
        for form, button in self.buttons:
            if self.forms[form].get("method") == "post":
                fields = {name: value for owner, name, value in self.fields if owner == form}
                fields |= {button["name"]: button["value"]} if "name" in button else {}
                if self._pick(fields):
                    yield button.get("formaction", self.forms[form]["action"]), fields

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if attrs.get("id") == "room":
            self.classes = set(attrs["class"].split())
        self.keeps = json.loads(attrs["data-keeps"]) if "data-keeps" in attrs else self.keeps
        if tag == "form":
            attrs["key"] = attrs.get("id", len(self.forms))
            self.forms[attrs["key"]] = attrs
        self._open.append(attrs)
        around = (one["key"] for one in self._open if "key" in one)
        if (form := attrs.get("form", next(around, None))) is not None:
            self._note(tag, attrs, form)
        if tag in VOID:
            self._open.pop()

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._open.pop()

    def _note(self, tag, attrs, form):
        name = attrs.get("name")
        if tag == "button" and attrs.get("type") != "button" and self._is_usable():
            self.buttons.append((form, attrs))
        elif attrs.get("type") == "radio":
            self.fields += [(form, name, attrs["value"])] * ("checked" in attrs)
        elif tag == "input" and name and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.fields.append((form, name, attrs.get("value") or TYPED.get(name, "on")))
        elif tag == "textarea":
            self.fields.append((form, name, TYPED[name]))
        elif tag == "select":
            self._select = form, name
        elif tag == "option" and attrs["value"]:
            chosen = any(field[:2] == self._select for field in self.fields)
            if "selected" in attrs or not chosen:
                self.fields.append((*self._select, attrs["value"]))

    def _is_usable(self):
        classes = {name for one in self._open for name in one.get("class", "").split()}
        if "waiting" in classes and "mine" in self.classes:
            return False
        shown = all(NEEDS[name] in self.classes for name in classes & NEEDS.keys())
        return shown and not any(one.keys() & {"hidden", "disabled"} for one in self._open)

    def _pick(self, fields):
        """Roll and Bank are offered only for the keeps that the page says allow them."""
        if not self.keeps or fields.get("do") not in ("roll", "bank"):
            return True
        allowed = [
            faces for faces, keep in self.keeps.items() if fields["do"] in keep.get("can", ())
        ]
        fields["keep"] = list(allowed[-1]) if allowed else []
        return bool(allowed)
