"""The one settings file. docs/hosting.md lists the environment variables."""

from pathlib import Path

import django_stubs_ext
import environ

from guidepost import datadir

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEMO = env.bool("GUIDEPOST_DEMO", False)
DEBUG = env.bool("GUIDEPOST_DEBUG", False)
DATA_DIR = datadir.locate(demo=DEMO)
SECRET_KEY = datadir.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("GUIDEPOST_HOSTS", default=[])]
# Where other devices reach this server. Links and QR codes use it while the Guide browses on localhost.
LAN_ORIGIN = env.str("GUIDEPOST_LAN_ORIGIN", "")

INSTALLED_APPS = [
    "campaigns",
    "characters",
    "combat",
    "journal",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "crispy_forms",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.middleware.htmx_responses",
]
ROOT_URLCONF = "guidepost.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["campaigns.templatetags.commands", "campaigns.templatetags.pieces"],
        },
    }
]
CRISPY_TEMPLATE_PACK = "forms"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["forms"]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "guidepost.sqlite3",
        "CONN_MAX_AGE": None,  # one for each thread of the pool in asgi.py
        # With SQLite's defaults, most parallel writes fail as "locked".
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Cookies ignore ports, so the demo would otherwise sign people out of a real server on the same machine.
SESSION_COOKIE_NAME = "guidepost_demo_session" if DEMO else "guidepost_session"
CSRF_COOKIE_NAME = "guidepost_demo_csrf" if DEMO else "guidepost_csrf"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60  # game nights can be months apart
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
MEDIA_ROOT = DATA_DIR / "uploads"

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
