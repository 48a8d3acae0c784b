from django.urls import include, path

from games import admin

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("games.urls")),
]
