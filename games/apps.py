from django.apps import AppConfig


class Games(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import signals
        from games.notices.services import outbox

        signals.turn_changed.connect(outbox.note_turn)
        signals.nudged.connect(outbox.note_nudge)
        signals.passed_over.connect(outbox.note_passing_over)
        signals.claimed.connect(outbox.note_claim)
