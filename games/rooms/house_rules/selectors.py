from games.access.access import Who
from games.models import KeptRules


def kept_by(who: Who) -> list[KeptRules]:
    """The latest first."""
    return list(KeptRules.objects.filter(person=who).order_by("-pk")) if who else []
