"""The operator's view of people, rooms and games. Only the services write, so it only reads.

Every field shown is named here: none is a password's hash, a token, or a seed.
"""

from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.identity import devices
from games.identity.browsers import browser_of
from games.models import Game, Holder, Person, Player, Room, Seat
from games.people.services import departures, links
from games.people.views import signing_in
from games.web.addresses import site_url

MOST_LINKS = 20  # that are made at once


class SignIn(LoginView):
    form_class = AdminAuthenticationForm
    template_name = "admin/login.html"
    next_page = "admin:index"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        return (
            self.form_valid(form) if signing_in.passes(request, form) else self.form_invalid(form)
        )

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return signing_in.become(self.request, form.get_user(), then=self.get_success_url())


class Site(admin.AdminSite):
    """An operator is a player too, so signing in and out and passwords go the site's own way."""

    site_header = site_title = _("Ten Thousand")

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        context = self.each_context(request) | {
            "title": _("Sign in"),
            "subtitle": None,
            "app_path": request.get_full_path(),
            "username": request.user.get_username(),
        }
        return SignIn.as_view(extra_context=context)(request)

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        if request.method == "POST" and (device := browser_of(request).device):
            devices.sign_out(device)
        return redirect("home")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect(reverse("me", fragment="account"))


site = Site()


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
    fields = ["name", "room", "bot", "host", "regular", "status", "arrived"]


class Holds(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Holder
    fields = ["seat", "room", "witness", "since"]
    readonly_fields = ["room"]

    def room(self, holder: Holder) -> str:
        return f"{holder.seat.room.code} {holder.seat.room.name}"


class Players(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Player
    fields = ["index", "seat", "won"]


@admin.register(Person, site=site)
class PersonAdmin(Listing):
    list_display = ["id", "name", "username", "games", "is_staff", "created"]
    fields = ["name", "username", "is_staff", "created", "last_login"]
    list_filter = ["is_staff", "created"]
    search_fields = ["name", "username"]
    inlines = [Holds]
    actions = ["make_sign_in_link"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Person]:
        return Person.objects.filter(departed=False).order_by("-pk")

    @admin.display(description=_("Games"))
    def games(self, person: Person) -> int:
        """Count their games, which tells apart the guests who gave one name."""
        return person.history.count()

    def has_sign_in_permission(self, request: HttpRequest) -> bool:
        """Allow only a superuser, since a link to one would make any other the same."""
        return bool(getattr(request.user, "is_superuser", False))

    @admin.action(description=_("Make a sign-in link"), permissions=["sign_in"])
    def make_sign_in_link(self, request: HttpRequest, queryset: QuerySet[Person]) -> HttpResponse:
        made = []
        for person in queryset[:MOST_LINKS]:
            token = links.make_link(person=person, life=links.OPERATORS_LINK_LIFE)
            made.append((person, site_url(request, reverse("link", args=[token]))))
        return render(request, "people/operators_links.html", {"made": made})

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.delete_person")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The service decides what goes with a person, so there is nothing more to list."""
        return [str(person) for person in objs], {_("people"): len(objs)}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Person]) -> Any:
        """The admin's log would keep the name of someone who is to be forgotten."""

    def delete_model(self, request: HttpRequest, obj: Person) -> None:
        departures.delete(person=obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Person]) -> None:
        for person in queryset:
            departures.delete(person=person)


@admin.register(Room, site=site)
class RoomAdmin(Listing):
    list_display = ["id", "code", "owner", "game", "locked", "created"]
    fields = ["code", "owner", "game", "locked", "created", "rules", "real_dice", "timer"]
    list_filter = ["locked", "real_dice", "created"]
    list_select_related = ["owner", "game"]
    search_fields = ["=code", "seats__name"]
    inlines = [Seats]


@admin.register(Game, site=site)
class GameAdmin(Listing):
    list_display = ["id", "room", "started", "finished", "move_count"]
    fields = ["public_id", "room", "started", "finished", "rules", "scores", "seed_hash"]
    list_filter = ["started", "finished", "real_dice"]
    list_select_related = ["room"]
    search_fields = ["=public_id", "=room__code"]
    inlines = [Players]

    def scores(self, game: Game) -> str:
        return " · ".join(f"{p} {game.state.players[p.index].score:,}" for p in game.sides)
