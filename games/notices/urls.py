from django.urls import path

from games.notices.views import home_screen, switches, worker

urlpatterns = [
    path("me/notices/", switches.notices, name="notices"),
    path("me/notices/off/", switches.turn_off, name="notices_off"),
    path("r/<code>/mute/", switches.mute, name="mute"),
    path("link/<token>/icon/", home_screen.arrive, name="icon"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("sw.js", worker.worker),
    path("offline/", worker.offline, name="offline"),
]
