"""The real settings, with a throwaway data directory and a quick password hash."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="guidepost-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("GUIDEPOST_") and name != "GUIDEPOST_CHROMIUM"]:
    del os.environ[_name]
os.environ["GUIDEPOST_DATA"] = _data

from guidepost.settings import *  # noqa: E402, F403
from guidepost.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# A file, so that the tests of parallel writers meet the same locks as a real server.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
