from django.urls import include, path

from games.events.views import actions, pages

event_urls = [
    path("", pages.event, name="event"),
    path("state.json", pages.state),
    path("poll.json", pages.poll, name="event_poll"),
    path("tv/", pages.tv, name="event_tv"),
    path("print/", pages.printout, name="event_print"),
    path("seating.csv", pages.download, {"which": "seating"}, name="event_seating"),
    path("results.csv", pages.download, {"which": "results"}, name="event_results"),
    path("join/", actions.join, name="event_join"),
    path("add/", actions.add, name="event_add"),
    path("settings/", actions.set_up, name="event_settings"),
    path("draw/", actions.draw, name="event_draw"),
    path("take-back/", actions.take_back, name="event_take_back"),
    path("bell/", actions.bell, name="event_bell"),
    path("end/", actions.end, name="event_end"),
    path("swap/", actions.swap, name="event_swap"),
    path("seat/", actions.seat_latecomer, name="event_seat"),
]

urlpatterns = [
    path("events/", actions.new_event, name="new_event"),
    path("e/<code>/", include(event_urls)),
    path("r/<code>/scores/", actions.hand_in, name="hand_in"),
]
