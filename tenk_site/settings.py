"""Settings that serve a family as they are; the environment adapts them to anything larger."""

from pathlib import Path
from typing import Any

from tenk_site import address, environment

_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates and static files inside the package; a checkout has them beside it.
IN_CHECKOUT = not (_PACKAGE / "templates").is_dir()
_ASSETS = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE

DEBUG = False
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
PUBLIC_URL = environment.public_url()
LAN_URL = ""  # set by `serve --lan`
TRUSTED_PROXIES = environment.trusted_proxies(behind_proxy=bool(PUBLIC_URL))
RATE_LIMITS = environment.rate_limits()
REVIEW_UNASKED = environment.review_unasked()
MOST_SOCKETS = environment.most_sockets()
MOST_CONNECTIONS = environment.most_connections()
PUSH_SERVICES = environment.push_services()
PUSH_TIMEOUT = 10  # seconds
REDIS_URL = environment.redis_url()

DICE = "games.rules.dice"
CLOCK = "django.utils.timezone.now"
LONG_WORK = "games.web.long_work.in_process"

INSTALLED_APPS = [
    "daphne",
    "games",  # before Django's own, two of whose commands it replaces
    "games.rules",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "tenk_site.middleware.PolicyHeadersMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "tenk_site.middleware.PublicAddressMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.language.picking.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "games.identity.middleware.SharedCsrfCookieMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.identity.middleware.DeviceMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.middleware.VisitorMiddleware",
]
ROOT_URLCONF = "tenk_site.urls"
ASGI_APPLICATION = "tenk_site.asgi.application"

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {}  # One process has nobody to relay to.
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [REDIS_URL],
            "prefix": environment.redis_prefix(REDIS_URL, SECRET_KEY, DATABASES["default"]["NAME"]),
        },
    }
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 200_000},
    }
}

# People

AUTH_USER_MODEL = "games.Person"
LOGIN_URL = "sign_in"
# A device says who a browser is, and there is no `request.session`. The admin does without.
SILENCED_SYSTEM_CHECKS = ["admin.E410"]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Pages

TEMPLATES = [
    {
        # With no loaders named, Django caches every template that it has compiled.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.web.tags",
                "games.events.tags",
                "games.learn.tags",
                "games.notices.tags",
                "games.people.tags",
                "games.rooms.tags",
            ],
        },
    },
    {
        # For the table alone, which is drawn at every move.
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {"environment": "games.table.jinja.environment"},
    },
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
SERVESTATIC_ALLOW_ALL_ORIGINS = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tenk_site.static_files.HashedStorage"},
}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("fr", "Français"), ("es", "Español")]
LANGUAGE_COOKIE_NAME = "tenk_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the longest that browsers allow
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

# Guards

# A home network knows a machine by many names. Links and redirects use PUBLIC_URL where it is set.
ALLOWED_HOSTS = ["*"]
CSRF_FAILURE_VIEW = "games.web.errors.csrf_failure"
# A request's door holds it to one of these. An upload has room for a file of 20 MB and its form.
MOST_FORM_BYTES = 64 * 1024
MOST_UPLOAD_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 21 * 1024 * 1024
SECURE_REFERRER_POLICY = "same-origin"
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# HSTS for subdomains, and preloading, bind a whole domain: its owner's choice, not a game's.
SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]
globals().update(address.guards(PUBLIC_URL))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacted": {
            "class": "tenk_site.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {
        "one_line": {"()": "tenk_site.logs.BadRequestInOneLine"},
        "few_repeats": {"()": "tenk_site.logs.FewRepeats"},
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "redacted",
            "filters": ["one_line", "few_repeats"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are every 404 and refusal, and a mistyped link is nearly a real one.
        "django.request": {"level": "ERROR"},
        # A traceback each second while Redis is away. The site says so in one line.
        "channels_redis": {"level": "CRITICAL"},
        # Below this they name each address, and a push service's endpoint is a secret.
        "httpx": {"level": "WARNING"},
        "httpcore": {"level": "WARNING"},
    },
}
