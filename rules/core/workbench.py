"""One scene that serves a run of commands, so that each costs what it touches and not the whole table."""

from dataclasses import replace

from rules.core import records
from rules.core.records import Change, Records, State
from rules.core.scene import AnyScene


class Workbench:
    """What a command has touched is found by comparing the scene with a twin that no rule sees.

    Most touch a few figures, and only those are written out and read back. After any other change, all is.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self._scene: AnyScene | None = None
        self._twin: AnyScene | None = None
        self._lent = False

    def scene(self) -> AnyScene:
        """As the records have it: whatever was done to it and not committed is taken back."""
        if self._lent:
            self._read_back(self._touched(), self.before())
        self._scene, self._lent = self._scene or self._state.scene(), True
        return self._scene

    def commit(self, scene: AnyScene) -> list[Change]:
        """Write the scene to the state's records."""
        state, touched = self._state, self._touched()
        if touched is None:
            after = records.records_of(scene)
            changes, state.records = records.changes(state.records, after), after
        else:
            changes = records.changes(_records(self.before(), touched), _records(scene, touched))
            state.records = records.applied(state.records, changes)
        self._read_back(touched, scene)
        return changes

    def before(self) -> AnyScene:
        """The scene as it was lent, only to be read."""
        self._twin = self._twin or self._state.scene()
        return self._twin

    def _touched(self) -> list[str] | None:
        """The figures that have changed, or None if anything else has."""
        scene, twin = self._scene, self.before()
        assert scene
        unstored = {name: getattr(twin, name) for name in ("reserved", "hp_so_far", "open_questions")}
        if replace(scene, heroes=twin.heroes, foes=twin.foes, **unstored) != twin:
            return None
        now, then = scene.heroes | scene.foes, twin.heroes | twin.foes
        if list(now) != list(then):
            return None
        touched = [key for key in now if now[key] != then[key]]
        return None if touched and scene.exploring else touched  # its figures do not load without the place

    def _read_back(self, touched: list[str] | None, source: AnyScene) -> None:
        """Through their records, which checks their limits and leaves the two scenes sharing nothing."""
        self._lent = False
        if touched is None:
            self._scene = self._twin = None
        elif touched:
            figures = replace(self._state, records=_records(source, touched), opened=frozenset())
            for scene in filter(None, (self._scene, self._twin)):
                read = figures.scene()
                for hero in read.heroes.values():
                    hero.homebrew = scene.homebrew
                scene.heroes |= read.heroes
                scene.foes |= read.foes


def _records(scene: AnyScene, figure_ids: list[str]) -> Records:
    found: Records = {}
    for figure_id in figure_ids:
        found |= records.records_of_figure(scene, scene.figure(figure_id))
    return found
