"""Pages for what went wrong. They read no database, since that may be what failed."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.common.refusals import Forbidden, Refused


def wants_json(request: HttpRequest) -> bool:
    return request.path.endswith(".json") or request.headers.get("Accept") == "application/json"


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"error": str(refusal)}, status=refusal.status)
    context = {"message": str(refusal), "status": refusal.status}
    return HttpResponse(render_to_string("common/refusal.html", context), status=refusal.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _(
        "That page was out of date, so nothing was changed. Go back, reload it and try again. "
        "The site needs cookies to know which seat is yours."
    )
    return refusal_page(request, Forbidden(message))
