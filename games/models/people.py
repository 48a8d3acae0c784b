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
    """Whoever holds a browser's cookie. A guest has no username and no password."""

    username = models.CharField(_("username"), max_length=150, unique=True, null=True, blank=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    is_staff = models.BooleanField(default=False)
    created = models.DateTimeField(default=clock.now)

    objects: ClassVar[People] = People()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.username or self.name

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Phones capitalise what is typed, so case cannot tell two people apart."""
        return username and super().normalize_username(username).strip().casefold()


class DeviceLink(models.Model):
    """Signs one more browser in as a person, once. Only the token's hash is kept."""

    person = models.OneToOneField(Person, models.CASCADE)
    token_hash = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link for {self.person}"
