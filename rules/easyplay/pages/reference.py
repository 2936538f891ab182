from rules.easyplay.state import Scene
from rules.reference import Section


def reference(scene: Scene) -> list[Section]:
    return []
