"""The files that crawlers ask every site for."""

from django.http import HttpRequest, HttpResponse


def robots(request: HttpRequest) -> HttpResponse:
    """Nothing is disallowed: a crawler must fetch a private page to see its "noindex"."""
    return HttpResponse("User-agent: *\nDisallow:\n", "text/plain")
