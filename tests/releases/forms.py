"""The fields of a page's forms, as a browser would find them."""

from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit


def fields_on(path, html):
    """Each as the path that it is sent to, and its name."""
    page = _Page(path)
    page.feed(html)
    # The replay shows dice that belong to no form.
    return {(page.actions[form], name) for form, name in page.fields if form in page.actions}


class _Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.actions, self.fields, self.form = path, {}, [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = attrs.get("id", len(self.actions))
            self.actions[self.form] = urlsplit(urljoin(self.path, attrs.get("action"))).path
        elif tag in ("input", "select", "textarea", "button") and "name" in attrs:
            self.fields.append((attrs.get("form", self.form), attrs["name"]))
