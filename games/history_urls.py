from django.urls import path

from games.views import games, history

urlpatterns = [
    path("games/", history.my_games, name="my_games"),
    path("games/<slug:game_id>/", games.game, name="game"),
    path("games/<slug:game_id>.json", games.record, name="record"),
]
