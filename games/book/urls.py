from django.urls import URLPattern, URLResolver, include, path

from games.book.imports import views as imports
from games.book.views import games, keeping, reading

pages = [
    path("", reading.book, name="standings"),
    path("games/", reading.games),
    path("<int:seat_id>/", reading.person),
]
room_urls: list[URLPattern | URLResolver] = [
    path("standings/", include(pages)),
    path("standings.json", reading.standings),
    path("book.json", reading.download, name="download_room"),
    path("book/", keeping.keep, name="keep_book"),
    path("book/share/", keeping.share, name="share_book"),
    path("book/join/", keeping.join, name="join_seats"),
    path("book/withdraw/", keeping.withdraw_join, name="withdraw_join"),
    path("book/consent/", keeping.consent, name="consent"),
    path("book/undo/", keeping.undo_import, name="undo_import"),
    path("result/", imports.add_result, name="add_result"),
    path("import/", imports.import_file, name="import"),
]

urlpatterns = [
    path("r/<code>/", include(room_urls)),
    path("book/<slug:token>/", include((pages, "shared_book"))),
    path("games/<slug:game_id>/correct/", games.correct, name="correct"),
    path("games/<slug:game_id>/count/", games.count, name="count"),
    path("games/<slug:game_id>/delete/", games.delete, name="delete_game"),
]
