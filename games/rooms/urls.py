from django.urls import include, path

from games.rooms.house_rules import views as house_rules
from games.rooms.views import actions, home, room, tv

room_urls = [
    path("", room.room, name="room"),
    path("state.json", room.state, name="state"),
    path("poll.json", room.poll, name="poll"),
    path("tv/", tv.tv, name="tv"),
    path("tv/poll.json", tv.poll, name="tv_poll"),
    path("prefer/", actions.prefer, name="prefer"),
    path("join/", actions.join, name="join"),
    path("add/", actions.add_players, name="add_players"),
    path("seating/", actions.set_seating, name="set_seating"),
    path("name/", actions.set_name, name="name_room"),
    path("start/", actions.start, name="start"),
    path("move/", actions.move, name="move"),
    path("hurry/", actions.hurry, name="hurry"),
    path("speed/", actions.set_speed, name="set_speed"),
    path("say/", actions.say, name="say"),
    path("resign/", actions.resign, name="resign"),
    path("leave/", actions.leave, name="leave"),
    path("rename/", actions.rename, name="rename_seat"),
    path("end/", actions.end, name="end"),
    path("seat/", actions.seat_newcomer, name="seat_newcomer"),
    path("stand-in/", actions.stand_in, name="stand_in"),
    path("bot/", actions.add_bot, name="add_bot"),
    path("remove/", actions.remove, name="remove"),
    path("hand-over/", actions.hand_over, name="hand_over"),
    path("move-seat/", actions.move_seat, name="move_seat"),
    path("give-back/", actions.give_back, name="give_back"),
    path("claim/", actions.answer_claim, name="answer_claim"),
    path("sit-out/", actions.sit_out, name="sit_out"),
    path("head-start/", actions.head_start, name="head_start"),
    path("here/", actions.here, name="here"),
    path("take-over/", actions.take_over, name="take_over"),
    path("take-back/", actions.take_back, name="take_back"),
    path("let-go/", actions.let_go, name="let_go"),
    path("let-back/", actions.let_back, name="let_back"),
    path("lock/", actions.lock, name="lock"),
    path("new-link/", actions.replace_link, name="replace_link"),
    path("rules/", house_rules.rules, name="set_rules"),
    path("rules/draft/", house_rules.draft, name="draft_rules"),
    path("options/", actions.set_options, name="set_options"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("rooms/", home.create_room, name="create_room"),
    path("rules/", home.how_to_play, name="how_to_play"),
    path("rules/shared/<token>/", house_rules.shared, name="shared_rules"),
    path("r/<code>/", include(room_urls)),
]
