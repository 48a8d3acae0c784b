"""The operator's view of people, rooms and games. Only the services write, so it only reads.

Every field shown is named here: none is a password's hash, a token, or a seed.
"""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.common.limits import Limit
from games.common.visitors import address_of
from games.models import Game, Person, Player, Room, Seat
from games.people.services import people


class LimitedSignIn(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        Limit.SIGN_INS.spend(address_of(self.request))
        return super().clean()


admin.site.login_form = LimitedSignIn
admin.site.site_header = admin.site.site_title = _("Ten Thousand")
admin.site.unregister(Group)


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Listing(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    ordering = ["-pk"]
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows `?seed__startswith=a`, which would spell a secret out letter by letter."""
        return lookup.partition("__")[0] in self.list_filter


class Seats(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["name", "room", "person", "bot", "status", "arrived"]


class Players(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Player
    fields = ["index", "seat", "person", "won"]


@admin.register(Person)
class PersonAdmin(Listing):
    list_display = ["id", "name", "username", "is_staff", "created"]
    fields = ["name", "username", "is_staff", "created", "last_login"]
    list_filter = ["is_staff", "created"]
    search_fields = ["name", "username"]
    inlines = [Seats]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.delete_person")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The service decides what goes with a person, so there is nothing more to list."""
        return [str(person) for person in objs], {_("people"): len(objs)}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Person]) -> Any:
        """The admin's log would keep the name of someone who is to be forgotten."""

    def delete_model(self, request: HttpRequest, obj: Person) -> None:
        people.delete(person=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Person]) -> None:
        for person in queryset:
            people.delete(person=person)


@admin.register(Room)
class RoomAdmin(Listing):
    list_display = ["id", "code", "owner", "game", "locked", "created"]
    fields = ["code", "owner", "game", "locked", "created", "rules", "real_dice", "timer"]
    list_filter = ["locked", "real_dice", "created"]
    list_select_related = ["owner", "game"]
    search_fields = ["=code", "seats__name"]
    inlines = [Seats]


@admin.register(Game)
class GameAdmin(Listing):
    list_display = ["id", "room", "started", "finished", "move_count"]
    fields = ["public_id", "room", "started", "finished", "rules", "scores", "seed_hash"]
    list_filter = ["started", "finished", "real_dice"]
    list_select_related = ["room"]
    search_fields = ["=public_id", "=room__code"]
    inlines = [Players]

    def scores(self, game: Game) -> str:
        return " · ".join(f"{p} {game.state.players[p.index].score:,}" for p in game.lineup)
