"""The real settings, with a throwaway data directory and a quick password hash.

The tests use SQLite, unless TEST_DATABASE_URL names a PostgreSQL server on which they may make databases.
Each of pytest-xdist's workers imports this anew, and so has a directory and a database of its own.
"""

import atexit
import os
import shutil
import tempfile

# The first process removes the folders of those that it starts, which may be killed before they can.
_data = tempfile.mkdtemp(prefix="guidepost-tests-", dir=os.environ.get("TEST_FOLDER"))
os.environ.setdefault("TEST_FOLDER", _data)
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("GUIDEPOST_") and name != "GUIDEPOST_CHROMIUM"]:
    del os.environ[_name]
os.environ["GUIDEPOST_DATA"] = _data
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from guidepost.settings import *  # noqa: E402, F403
from guidepost.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # else each new test client lists every static file first
# Removed, so that a server which a test starts cannot wander into it.
if not os.environ.pop("DATABASE_URL"):
    # A file, so that the tests of parallel writers meet the same locks as a real server.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
