"""One settings file for a laptop and a server. docs/hosting.md lists what the environment sets."""

from pathlib import Path

import django_stubs_ext
import environ
from django.utils.csp import CSP

from tourney import environment, limits

django_stubs_ext.monkeypatch()  # Lets annotations subscript ModelForm and the like.
env = environ.Env()

# A wheel carries the templates and static files inside the package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_FOLDER = environment.data_folder(env.str("TOURNEY_DATA_DIR", ""))

DEBUG = env.bool("TOURNEY_DEBUG", False)
SECRET_KEY = env.str("TOURNEY_SECRET_KEY", "") or environment.secret_key(DATA_FOLDER)
PAIRING_SYSTEM = environment.pairing_system(env.str("TOURNEY_PAIRING_SYSTEM", ""))

# Addresses

CONFIGURED_URL = env.str("TOURNEY_PUBLIC_URL", "").rstrip("/")
PUBLIC_URL = CONFIGURED_URL or DATA_FOLDER.last_address() or "http://127.0.0.1:8000"
_public = environment.public_address(PUBLIC_URL)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _public.hostname]
ALLOWED_HOSTS += env.list("TOURNEY_ALLOWED_HOSTS", default=[])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

if _public.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}

SILENCED_SYSTEM_CHECKS = [
    "mail.W001",  # Running without mail is supported.
    # HSTS for subdomains, and preloading it, could lock people out of a club's other sites.
    "security.W005",
    "security.W021",
]

# Application

INSTALLED_APPS = [
    "tourney",
    "pairing",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Above WhiteNoise, so that static files are compressed without a collectstatic step.
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tourney.middleware.limit_request_size",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "tourney.urls"
WSGI_APPLICATION = "tourney.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tourney.templatetags.tourney"],
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.request",
            ],
        },
    }
]
FORM_RENDERER = "tourney.forms.rendering.Renderer"
STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STATIC_ROOT = DATA_FOLDER.static
WHITENOISE_USE_FINDERS = True  # So collectstatic may be run, but never has to be.
WHITENOISE_MAX_AGE = 10 * 60
DATA_UPLOAD_MAX_MEMORY_SIZE = 16_000_000  # A pasted roster, percent-encoded.
DATA_UPLOAD_MAX_NUMBER_FILES = limits.ROUNDS + 1  # A register and its round files.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2 * limits.TABLES + 100  # A map with every table ticked twice.
TIME_ZONE = "UTC"
USE_I18N = False

# Storage

DATABASES = {"default": environment.database(env.str("DATABASE_URL", ""), DATA_FOLDER)}
CACHES = {
    "default": {
        "BACKEND": "tourney.cache.CommittingCache",
        "LOCATION": "tourney_cacheentry",
        "OPTIONS": {"MAX_ENTRIES": 200_000},  # Past this, live rate limits are culled.
    }
}

# Organisers' accounts

AUTH_USER_MODEL = "tourney.Organiser"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]

# Mail

MAILERS = environment.mailers(env.str("EMAIL_URL", ""))
DEFAULT_FROM_EMAIL = env.str("TOURNEY_MAIL_FROM", "") or f"Tourney <tourney@{_public.hostname}>"

# Background work. Without Redis, the web process runs the worker and beat itself.

REDIS_URL = env.str("REDIS_URL", "")
CELERY_BROKER_URL = environment.broker(REDIS_URL)
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 5, "socket_connect_timeout": 5} if REDIS_URL else {"polling_interval": 0.1}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = 4
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = CELERY_BEAT_ENABLE_REMOTE_CONTROL = bool(REDIS_URL)
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "tourney.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings repeat the path of each refused request, and a private link is a path.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
    },
}
