from django.urls import include, path

from games.history.views import downloads, games, history, statistics

game_urls = [
    path("", games.game_page, name="game"),
    path("choices/", games.choices, name="choices"),
    path("review.json", games.review_progress, name="review_progress"),
    path("sheet/", games.sheet, name="sheet"),
    path("moves/", games.replay, name="replay"),
    path("moves/<int:number>/", games.replay_move, name="replay_move"),
]

urlpatterns = [
    path("games/", history.my_games, name="my_games"),
    path("games/statistics/", statistics.statistics, name="statistics"),
    path("games/all.json", downloads.all_records, name="all_records"),
    path("games/all.csv", downloads.all_score_sheets, name="all_score_sheets"),
    path("games/<slug:game_id>/", include(game_urls)),
    path("games/<slug:game_id>.json", downloads.record, name="record"),
    path("games/<slug:game_id>.csv", downloads.score_sheet, name="score_sheet"),
]
