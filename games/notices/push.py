"""One post to a push service: encrypted for the browser, and signed by the site."""

import logging
import re
import time
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from urllib.request import getproxies, proxy_bypass

import httpx
import jwt
from cachetools.func import ttl_cache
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
TOKEN_REUSED_FOR = 2 * 3600  # Apple asks for an hour at least.
GONE = (404, 410)
THROTTLED = (406, 429)  # The first is Microsoft's.
LONGEST_REASON = 200
NO_ADDRESS = "mailto:nobody@example.com"  # Push services refuse a local one.

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    gone: bool = False
    try_again: bool = False
    not_before: timedelta = timedelta(0)


def post(to: Subscription, message: str, *, key: PushKey, life: timedelta) -> Answer:
    """Send a message. It has no Topic, since Google's service throttles those that do."""
    if not (service := service_of(to.endpoint)):  # The operator has taken it off the list.
        return Answer(gone=True)
    headers = {
        "Authorization": f"vapid t={_token(service, key.private)}, k={key.public}",
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(1, int(life.total_seconds()))),
        "Urgency": "high",
    }
    body = _encrypted(message, to, key)
    try:
        with http_client(_proxy_for(service)).stream(
            "POST", to.endpoint, headers=headers, content=body, timeout=settings.PUSH_TIMEOUT
        ) as reply:
            status, wait = reply.status_code, reply.headers.get("Retry-After", "")
            if status >= 300:
                reason = _reason(reply, to.endpoint)
                logger.warning("The push service %s answered %d: %r", service, status, reason)
    except httpx.HTTPError as error:
        logger.warning("The push service %s did not answer: %s", service, type(error).__name__)
        return Answer(try_again=True)
    seconds = int(wait) if re.fullmatch("[0-9]{1,5}", wait) else 0
    return Answer(status in GONE, status in THROTTLED or status >= 500, timedelta(seconds=seconds))


def _reason(reply: httpx.Response, endpoint: str) -> str:
    """Return the start of what a service says, without the part of the endpoint that is secret."""
    said = reply.headers.get("X-WNS-Error-Description") or next(reply.iter_text(4000), "")
    for secret in re.findall(r"[\w%:+-]{8,}", endpoint.split("/", 3)[3]):
        said = said.replace(secret, "[hidden]")
    return said[:LONGEST_REASON]


def _proxy_for(service: str) -> str | None:
    """Ask the standard library, since httpx fails on common values of NO_PROXY and ALL_PROXY."""
    proxies = getproxies()
    proxy = None if proxy_bypass(service) else proxies.get("https") or proxies.get("all")
    if proxy and "://" not in proxy:
        return f"http://{proxy}"
    return proxy and re.sub("^socks4?a?:", "socks5:", proxy)


def _encrypted(message: str, to: Subscription, key: PushKey) -> bytes:
    keys = {"p256dh": to.p256dh, "auth": to.auth}
    browser = WebPushSubscription.model_validate({"endpoint": to.endpoint, "keys": keys})
    sender = WebPush(key.private.encode(), _public_pem(key), subscriber="nobody@example.com")
    return bytes(sender.get(message, browser).encrypted)


def _public_pem(key: PushKey) -> bytes:
    public = load_pem_private_key(key.private.encode(), None).public_key()
    return public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo)


@ttl_cache(ttl=TOKEN_REUSED_FOR, timer=time.time)
def _token(service: str, private_key: str) -> str:
    """The library's own leaves out the service's port, and cannot name the site by its address."""
    site = settings.PUBLIC_URL if settings.PUBLIC_URL.startswith("https:") else NO_ADDRESS
    claims = {"aud": f"https://{service}", "exp": int(time.time()) + TOKEN_LIFE, "sub": site}
    return jwt.encode(claims, private_key, "ES256")


@cache
def http_client(proxy: str | None) -> httpx.Client:
    return httpx.Client(proxy=proxy, trust_env=False, verify=httpx.create_ssl_context())
