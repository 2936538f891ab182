from tests.play.conftest import _no_static_index, cast, standing_cast  # noqa: F401
from tests.site.conftest import admin  # noqa: F401
