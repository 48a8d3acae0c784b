"""What the site notes about itself. Each table has one row at most."""

from django.db import models


class KeyMark(models.Model):
    """Tells which secret key the devices were made under, without giving the key away."""

    fingerprint = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Key {self.fingerprint[:8]}"


class Pulse(models.Model):
    """When a process last ran, on a site that has several."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Pulse at {self.at}"
