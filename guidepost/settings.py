"""The one settings file. docs/hosting.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext
import environ
from django.http.request import split_domain_port

from guidepost import environment
from guidepost.hosting import datadir
from guidepost.hosting.backups import swapping

django_stubs_ext.monkeypatch()
env, given = environ.Env(), environment.Environment()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEMO = env.bool("GUIDEPOST_DEMO", False)
DEBUG = env.bool("GUIDEPOST_DEBUG", False)
DATA_DIR = datadir.prepare(datadir.locate(demo=DEMO))
MEDIA_ROOT = Path(given.text("GUIDEPOST_UPLOADS") or DATA_DIR / "uploads").expanduser().resolve()
# The demo keeps to its own data, unless it is told where to keep it.
_url = "" if DEMO and not given.text("GUIDEPOST_DATA") else given.text("DATABASE_URL")
DATABASES = {
    "default": environment.postgresql(_url) if _url else environment.sqlite(DATA_DIR / datadir.SQLITE_FILE)
}
with datadir.writing(DATA_DIR), datadir.locked(DATA_DIR):
    swapping.recover(DATA_DIR, MEDIA_ROOT, DATABASES["default"])  # first, as a restore brings its own key
    SECRET_KEY = given.text("GUIDEPOST_SECRET_KEY") or datadir.secret_key(DATA_DIR)
    if not _url and not (DATA_DIR / datadir.SQLITE_FILE).exists():
        (DATA_DIR / datadir.SQLITE_FILE).touch(0o600)  # SQLite would let everyone read it
    datadir.keep_private(DATA_DIR, MEDIA_ROOT)

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *given.words("GUIDEPOST_HOSTS")]
# Where other devices reach this server. Links and QR codes use it while the Guide browses on localhost.
LAN_ORIGIN = given.origin("GUIDEPOST_LAN_ORIGIN", "http://192.168.1.20:8000")
PUBLIC_URL = given.origin("GUIDEPOST_URL", "https://table.example.org")
ALLOWED_HOSTS += [split_domain_port(url.partition("://")[2])[0] for url in (LAN_ORIGIN, PUBLIC_URL) if url]
# Whose X-Forwarded-For and X-Forwarded-Proto uvicorn believes.
PROXIES = given.proxies(["127.0.0.1", "::1"] if PUBLIC_URL else [])
if PUBLIC_URL:
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and its preload list, would bind sites that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REFERRER_POLICY = "same-origin"  # some pages have a token in their address
CONTENT_SECURITY_POLICY = {
    "EXCLUDE_URL_PREFIXES": ["/static/css/", "/static/fonts/", "/static/js/"],  # where browsers ignore it
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    },
}
# Any page may call the API with a token. Credentials are not allowed, so none can read it with a cookie.
CORS_URLS_REGEX, CORS_ALLOW_ALL_ORIGINS, CORS_ALLOW_METHODS = "^/api/", True, ["GET", "POST"]
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key"]
CORS_EXPOSE_HEADERS = ["Retry-After"]

INSTALLED_APPS = [
    "campaigns",
    "characters",
    "places",
    "combat",
    "journal",
    "library",
    "api",
    "guidepost",
    "guidepost.gate",
    "guidepost.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "corsheaders",
    "crispy_forms",
    "csp",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "guidepost.compression.Middleware",
    "corsheaders.middleware.CorsMiddleware",
    "api.problems.json_errors",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "guidepost.gate.sizes.Middleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.middleware.htmx_responses",
    "campaigns.middleware.renewed_sign_ins",
    "guidepost.gate.throttles.Middleware",
    "axes.middleware.AxesMiddleware",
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
                "guidepost.views.site",
                "guidepost.hosting.housekeeping.failures",
            ],
            "builtins": [f"campaigns.templatetags.{name}" for name in ("commands", "fragments", "widgets")],
        },
    }
]
CRISPY_TEMPLATE_PACK = "forms"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["forms"]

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
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
SIGN_UP = given.sign_up("invitation" if PUBLIC_URL else "open")
CROWD = given.crowd()
QUOTA_MEGABYTES = given.quota()

AUTHENTICATION_BACKENDS = ["guidepost.gate.backends.Backend"]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # so that no stranger can lock a Guide out
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = AXES_VERBOSE = False
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next", "csrfmiddlewaretoken"]
AXES_USERNAME_CALLABLE = "guidepost.gate.backends.lockout_name"
AXES_CLIENT_IP_CALLABLE = "guidepost.gate.throttles.address_of"
AXES_LOCKOUT_CALLABLE = "guidepost.gate.throttles.locked_out"

_scheme, EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = given.smtp()
EMAIL_USE_TLS, EMAIL_USE_SSL, EMAIL_TIMEOUT = _scheme == "smtp+tls", _scheme == "smtp+ssl", 10
DEFAULT_FROM_EMAIL = given.text("GUIDEPOST_EMAIL_FROM", EMAIL_HOST_USER)
WEBHOOK_HOSTS = given.webhook_hosts()  # besides Discord’s own
MISTAKES = given.mistakes

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_ALLOW_ALL_ORIGINS = False
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
FILE_UPLOAD_PERMISSIONS, FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o600, 0o700
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # the admin shows every foe or item on one form

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {"()": "guidepost.logs.WithoutTokens", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "WARNING", "formatter": "safe"}},
    "loggers": {  # httpx would tell of each request, with a webhook's address
        name: {"level": "ERROR", "handlers": []}
        for name in ("django", "axes", "psycopg", "httpx", "httpcore")
    },
    "root": {"handlers": ["stderr"]},
}
