from games.access.roles import Who
from games.models import KeptRules


def saved_rules_of(who: Who) -> list[KeptRules]:
    """List the rules that someone has named, the latest first."""
    return list(KeptRules.objects.filter(person=who).order_by("-pk")) if who else []
