from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils.translation import gettext_lazy as _

from games import clock
from games.names import LONGEST_NAME


class People(BaseUserManager["Person"]):
    def get_by_natural_key(self, username: str | None) -> "Person":
        return self.get(username=Person.normalize_username(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Person":
        person = Person(
            username=Person.normalize_username(username), is_staff=True, is_superuser=True
        )
        person.set_password(password)
        person.save()
        return person


class Person(AbstractBaseUser, PermissionsMixin):
    """Someone who plays, on any number of devices. A guest has no username and no password."""

    class KeyOffer(models.TextChoices):
        TO_COME = "to_come"
        OPEN = "open"  # from the end of one game to the end of the next
        OVER = "over"

    username = models.CharField(_("username"), max_length=150, unique=True, null=True, blank=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    nameless = models.BooleanField(default=False, db_default=False)  # `name` is a mere "Player"
    is_staff = models.BooleanField(default=False)
    created = models.DateTimeField(default=clock.now)
    hints = models.BooleanField(null=True)  # None: as the room has it
    coach = models.BooleanField(default=False, db_default=False)
    large_text = models.BooleanField(default=False, db_default=False)  # unless a browser has picked
    guide = models.BooleanField(
        default=True, db_default=True
    )  # to their first game, until dismissed
    key_offer = models.CharField(
        max_length=10, choices=KeyOffer, default=KeyOffer.TO_COME, db_default=KeyOffer.TO_COME
    )
    # No browser is them any more. Their rooms are still being passed to `heir`, or forgotten.
    departed = models.BooleanField(default=False, db_default=False)
    heir = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[People] = People()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name_plural = "people"
        indexes = [
            models.Index(fields=["departed"], condition=models.Q(departed=True), name="departed")
        ]

    def __str__(self) -> str:
        return self.username or self.name

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Phones capitalise what is typed, so case cannot tell two people apart."""
        return username and super().normalize_username(username).strip().casefold()


class Device(models.Model):
    """A browser, and who it is now. Only the hash of the secret in its cookie is kept."""

    class Notice(models.TextChoices):
        PASSWORD_CHANGED = "password"
        KEY_REPLACED = "key"
        DELETED = "deleted"

    secret_hash = models.CharField(max_length=64, unique=True)
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="devices")
    # Why it was signed out from elsewhere, until that has been read.
    notice = models.CharField(max_length=10, choices=Notice, blank=True)
    created = models.DateTimeField(default=clock.now)
    # To the day. None until the browser shows that the reply to its sign-in arrived.
    seen = models.DateTimeField(null=True)
    # It has been used at the computer that serves the site, or has opened the link printed there.
    is_hosts = models.BooleanField(default=False, db_default=False)
    declined_notices = models.BooleanField(default=False, db_default=False)
    # How many icons on a home screen it has signed in. Each spends the link that it came by.
    icons = models.PositiveIntegerField(default=0, db_default=0)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class WaitingGuest(models.Model):
    """A guest that a device was before. They wait there to be merged, or to get it back."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="waiting")
    person = models.ForeignKey(Person, models.CASCADE, related_name="waits")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "person"], name="waits_once")]

    def __str__(self) -> str:
        return f"Guest waiting on {self.device}"


class DeviceLink(models.Model):
    """Signs a browser in as a person. Only the token's hash is kept."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="links")
    token_hash = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField(null=True)  # None for a key, which works any number of times
    # The hash of the browser that has used it. That one may ask again, should the reply be lost.
    used_by = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"Link for {self.person}"
