from tests.play.conftest import cast, standing_cast  # noqa: F401
from tests.site.conftest import admin  # noqa: F401
