from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access import game_rights
from games.access.room_lookup import room_at
from games.identity.visitors import person_of
from games.learn.coach.presenters import coach_line


@require_safe
@never_cache
def line(request: HttpRequest, code: str) -> HttpResponse:
    room = room_at(request, code)
    game = room.game if game_rights.is_coached(room, person_of(request)) else None
    return JsonResponse({"line": coach_line(game) if game else ""})
