from tests.play.conftest import _no_static_index, cast, standing_cast
from tests.rules.conftest import either

__all__ = ["_no_static_index", "cast", "either", "standing_cast"]
