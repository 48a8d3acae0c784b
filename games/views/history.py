"""Past games."""

from django.http import HttpRequest, HttpResponse


def my_games(request: HttpRequest) -> HttpResponse:
    raise NotImplementedError


def game(request: HttpRequest, game_id: str) -> HttpResponse:
    raise NotImplementedError
