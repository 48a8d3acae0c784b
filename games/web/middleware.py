from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

from games.language.readers import Reader
from games.web.errors import refusal_page
from games.web.refusals import DATABASE_DOWN, Refused, Unavailable


class VisitorMiddleware(MiddlewareMixin):
    """Write numbers and dates as the visitor does, and word what goes wrong."""

    # As the innermost, this puts all the middleware in one thread. Else each changes thread twice.
    async_capable = False

    def process_request(self, request: HttpRequest) -> None:
        # Any other charset that a request names could decode to text that cannot be sent back.
        request.encoding = "utf-8"
        Reader.of(request).activate()
        if request.content_type == "multipart/form-data":
            try:
                request.POST  # noqa: B018  (Parses it.)
            except TypeError:  # from Python's reader of a part's headers
                request.POST = QueryDict()
                raise BadRequest from None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_DOWN):
            error = Unavailable(error)
        return refusal_page(request, error) if isinstance(error, Refused) else None
