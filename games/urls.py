from django.urls import include, path

from games.common import site_files
from games.live.health import health

urlpatterns = [
    path("", include("games.rooms.urls")),
    path("", include("games.people.urls")),
    path("", include("games.history.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.notices.urls")),
    path("healthz", health),
    path("robots.txt", site_files.robots),
]
