from django.urls import include, path

from games.live.health import health
from games.web import site_files

urlpatterns = [
    path("", include("games.rooms.urls")),
    path("", include("games.people.urls")),
    path("", include("games.history.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.notices.urls")),
    path("healthz", health),
    path("robots.txt", site_files.robots),
]
