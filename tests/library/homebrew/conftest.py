from tests.rules.easyplay.conftest import either

__all__ = ["either"]
