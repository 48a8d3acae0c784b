from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games import clock
from games.common import numbers
from games.common.errors import refusal_page
from games.common.refusals import NotSaved, Refused


class VisitorMiddleware(MiddlewareMixin):
    """Group numbers as the visitor does, keep their cookie alive, and word what goes wrong."""

    def process_request(self, request: HttpRequest) -> None:
        # Any other charset that a request names could decode to text that cannot be sent back.
        request.encoding = "utf-8"
        numbers.separator.set(numbers.separator_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if response.status_code < 500 and session.accessed and session.keys():
            _renew(session)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            error = NotSaved(error)
        return refusal_page(request, error) if isinstance(error, Refused) else None


def _renew(session: SessionBase) -> None:
    """Changing a session renews its cookie. Once a day is enough."""
    today, changed = clock.now().date().isoformat(), session.modified
    if session.get("renewed") == today:
        return
    session["renewed"] = today
    if not changed:
        try:
            session.save()
        except UpdateError:
            session.modified = False  # a full disk should not stop anyone from looking
