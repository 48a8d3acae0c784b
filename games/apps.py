from django.apps import AppConfig


class Games(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.common import events
        from games.notices.services import outbox

        events.turn_changed.connect(outbox.note_turn)
        events.nudged.connect(outbox.note_nudge)
