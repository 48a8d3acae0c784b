from django.urls import include, path

from games import admin

handler404 = "games.web.errors.not_found"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]
