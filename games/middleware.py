from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games import clock, numbers
from games.refusals import NotSaved, Refused
from games.views.errors import refusal_page


class VisitorMiddleware(MiddlewareMixin):
    """Group numbers as the visitor does, keep their cookie alive, and word what goes wrong."""

    def process_request(self, request: HttpRequest) -> None:
        numbers.separator.set(numbers.separator_of(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        today = clock.now().date().isoformat()
        session = request.session
        # Saving a session renews its cookie. Once a day is enough.
        used = response.status_code < 500 and session.accessed and session.keys()
        if used and session.get("renewed") != today:
            session["renewed"] = today
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            error = NotSaved(error)
        return refusal_page(request, error) if isinstance(error, Refused) else None
