"""The settings that follow from the site's address, which `serve` may learn only as it starts."""

from typing import Any

from django.conf import settings

from tenk_site import environment


def guards(public_url: str) -> dict[str, Any]:
    secure = public_url.startswith("https://")
    return {
        "CSRF_TRUSTED_ORIGINS": [public_url] if public_url else [],
        "CSRF_COOKIE_SECURE": secure,
        "SESSION_COOKIE_SECURE": secure,
        "SECURE_SSL_REDIRECT": secure,
        "SECURE_SSL_HOST": public_url.removeprefix("https://") if secure else None,
        "SECURE_HSTS_SECONDS": 365 * 24 * 60 * 60 if secure else 0,
    }


def serve_under(public_url: str, *, lasting: bool = True) -> None:
    """Serve as if TENK_PUBLIC_URL said so. The first call comes before the middleware is loaded.

    Django's middleware remembers its settings, so an address that is not `lasting` is kept out
    of them. They then go by each request's Host, which a tunnel passes on.
    """
    settings.PUBLIC_URL = public_url
    settings.TRUSTED_PROXIES = environment.trusted_proxies(behind_proxy=bool(public_url))
    by_host: dict[str, Any] = (
        {} if lasting else {"CSRF_TRUSTED_ORIGINS": [], "SECURE_SSL_HOST": None}
    )
    for name, value in (guards(public_url) | by_host).items():
        setattr(settings, name, value)
