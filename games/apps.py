from django.apps import AppConfig


class Games(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import signals
        from games.events.services import following
        from games.notices.services import outbox

        signals.turn_changed.connect(outbox.note_turn)
        signals.nudged.connect(outbox.note_nudge)
        signals.passed_over.connect(outbox.note_passing_over)
        signals.hall_changed.connect(following.follow_hall)
        signals.claimed.connect(outbox.note_claim)
