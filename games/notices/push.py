"""One post to a push service: encrypted for the browser, and signed by the site."""

import logging
import re
import time
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import httpx
import jwt
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    PublicFormat,
    load_pem_private_key,
)
from django.conf import settings
from webpush import WebPush
from webpush.types import WebPushSubscription

from games.models import PushKey, Subscription
from games.notices.endpoints import service_of

TOKEN_LIFE = 12 * 3600  # A whole day is refused where clocks differ.
NO_ADDRESS = "mailto:nobody@example.com"  # Push services refuse a local one.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    gone: bool = False
    try_again: bool = False
    not_before: timedelta = timedelta(0)


def post(to: Subscription, message: str, *, key: PushKey, life: timedelta, topic: str) -> Answer:
    """Only the service is ever logged: the rest of an endpoint is a secret."""
    if not (service := service_of(to.endpoint)):  # The operator has taken it off the list.
        return Answer(gone=True)
    headers = {
        "Authorization": f"vapid t={_token(service, key)}, k={key.public}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(1, int(life.total_seconds()))),
        "Topic": topic,
        "Urgency": "high",
    }
    body = _encrypted(message, to, key)
    try:
        with http_client().stream(
            "POST", to.endpoint, headers=headers, content=body, timeout=settings.PUSH_TIMEOUT
        ) as reply:
            status, wait = reply.status_code, reply.headers.get("Retry-After", "")
    except httpx.HTTPError as error:
        logger.warning("The push service %s did not answer: %s", service, type(error).__name__)
        return Answer(try_again=True)
    if status in (404, 410):
        return Answer(gone=True)
    if status >= 300:
        logger.warning("The push service %s answered %d.", service, status)
    seconds = int(wait) if re.fullmatch("[0-9]{1,5}", wait) else 0
    return Answer(try_again=status == 429 or status >= 500, not_before=timedelta(seconds=seconds))


def _encrypted(message: str, to: Subscription, key: PushKey) -> bytes:
    keys = {"p256dh": to.p256dh, "auth": to.auth}
    browser = WebPushSubscription.model_validate({"endpoint": to.endpoint, "keys": keys})
    sender = WebPush(key.private.encode(), _public_pem(key), subscriber="nobody@example.com")
    return bytes(sender.get(message, browser).encrypted)


def _public_pem(key: PushKey) -> bytes:
    public = load_pem_private_key(key.private.encode(), None).public_key()
    return public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


def _token(service: str, key: PushKey) -> str:
    """The library's own leaves out the service's port, and cannot name the site by its address."""
    site = settings.PUBLIC_URL if settings.PUBLIC_URL.startswith("https:") else NO_ADDRESS
    claims = {"aud": f"https://{service}", "exp": int(time.time()) + TOKEN_LIFE, "sub": site}
    return jwt.encode(claims, key.private, "ES256")


@cache
def http_client() -> httpx.Client:
    return httpx.Client(follow_redirects=False)
