from django.urls import include, path
from django.views.generic import TemplateView

from games.live.health import health

urlpatterns = [
    path("", include("games.rooms.urls")),
    path("", include("games.people.urls")),
    path("", include("games.history.urls")),
    path("", include("games.book.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.events.urls")),
    path("", include("games.notices.urls")),
    path("healthz", health),
    path(
        "robots.txt",
        TemplateView.as_view(template_name="web/robots.txt", content_type="text/plain"),
    ),
]
