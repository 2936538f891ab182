"""A ready encounter keeps its hostiles for other turnouts in reserve, since people go on arriving."""

from msgspec import structs

from rules.core.play import derived_id
from rules.core.refusal import require
from rules.fight.managing import must_be_open
from rules.fight.muster import MAX_FOES, announce, christen, renumber, tell_apart
from rules.fight.scaling import USUAL_PARTY, suits
from rules.ground.positions import walled
from rules.homebrew.designs import kind_of_foe
from rules.intrepid.facts import Fitted
from rules.intrepid.fight.encounters import welcome
from rules.intrepid.fight.movement import deploy
from rules.intrepid.state import Command, Foe, Play, Scene, Turn


def turnout(scene: Scene) -> int:
    return len(scene.party) + (0 if scene.the_fight().started else len(welcome(scene)))


def is_fitted(scene: Scene) -> bool:
    """Do its hostiles depend on the turnout? A place has counted the party for itself."""
    bounded = scene.the_fight().reserves or any(foe.least or foe.most for foe in scene.foes.values())
    return bool(bounded) and not (scene.place and scene.place.lasting)


def misfits(scene: Scene, heroes: int) -> tuple[list[Foe], list[Foe]]:
    """Those that would come and go for so many heroes. None goes once players may have seen it."""
    if not is_fitted(scene):
        return [], []

    def is_wanted(foe: Foe) -> bool:
        return suits({"least": foe.least, "most": foe.most}, heroes or USUAL_PARTY)

    fight = scene.the_fight()
    going = [foe for foe in scene.foes.values() if not (fight.started or is_wanted(foe))]
    return list(filter(is_wanted, fight.reserves))[: MAX_FOES - len(scene.foes) + len(going)], going


def _kind(foe: Foe) -> str:
    return kind_of_foe({"name": foe.name, "unnumbered": foe.unnumbered})


def _bring_in(scene: Scene, reserve: Foe) -> Foe:
    fight, order = scene.the_fight(), max((foe.order for foe in scene.foes.values()), default=0) + 1
    foe = structs.replace(reserve, id=derived_id(fight.id, reserve.id)[:10], order=order, turn=Turn())
    if (kind := _kind(foe)) in fight.numbering and not foe.true_name:
        foe.name = kind
        christen(scene, foe, always_numbered=True)
    if not (scene.board and foe.at) or walled(scene, foe.at):  # the Guide may have changed the map
        foe.at = None
        deploy(scene, [foe])
    scene.foes[foe.id] = foe
    tell_apart(scene, foe)
    return foe


def refit(scene: Scene, heroes: int) -> tuple[list[Foe], list[Foe]]:
    """Returns those that came and went. Whatever the Guide has added, edited or taken out stays so."""
    fight, (coming, going) = scene.the_fight(), misfits(scene, heroes)
    fight.reserves = [foe for foe in fight.reserves if foe not in coming]
    fight.reserves += [scene.foes.pop(foe.id) for foe in going]
    came = [_bring_in(scene, foe) for foe in coming]
    if (came or fight.reserves) and not fight.started:
        # A gap in the numbers would tell players how many are held back.
        fight.numbering |= {kind: 0 for kind in map(_kind, fight.reserves) if kind in fight.numbering}
        renumber(scene)
    return came, going


def fit(play: Play, heroes: int) -> None:
    came, went = refit(play.scene, heroes)
    if came or went:
        play.tell(Fitted(heroes or USUAL_PARTY, len(came), len(went), secret=True))
    if play.scene.the_fight().started:
        announce(play, [foe for foe in came if not foe.hidden])


class FitFoes(Command, frozen=True, kw_only=True):
    """The start does this by itself. Before it the Guide may want a look, and after it more may walk in."""

    title = "Fit the hostiles to the heroes"

    def check(self, scene: Scene) -> None:
        must_be_open(scene)
        require(any(misfits(scene, turnout(scene))), "The hostiles fit the heroes already.", code="stale")

    def run(self, play: Play) -> None:
        fit(play, turnout(play.scene))


COMMANDS = (FitFoes,)
