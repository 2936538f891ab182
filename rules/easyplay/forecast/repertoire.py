"""Which of a hero's abilities the tactics weigh, and which they leave unused."""

from dataclasses import replace

from msgspec import structs

from rules.easyplay.abilities.conditions import CONCEALED, DAZED
from rules.easyplay.abilities.kinds import Ability, Standing, abilities_of
from rules.easyplay.fight.offers import offers_for
from rules.easyplay.forecast import stage
from rules.easyplay.forecast.knowledge import Knowledge
from rules.easyplay.forecast.rehearsal import Outlook
from rules.easyplay.heroes import gear
from rules.easyplay.names import ability_name
from rules.easyplay.state import Hero, Scene

CHOICELESS = ("evasion", "drop", "might")  # moments at which any offer that helps is taken


def _helps(outlook: Outlook, scene: Scene, *, aimed: bool = True) -> bool:
    """Pushing and slowing gain nothing where there are no paces."""
    gains = (outlook.healing, outlook.revives, outlook.setup, outlook.relief, outlook.guard, outlook.parry)
    moves = bool(outlook.slam or (aimed and (outlook.hold or outlook.pushes)))
    return bool(outlook.blows or outlook.splash) or max(gains) > 0 or (moves and scene.board is not None)


def _useful(knowledge: Knowledge, scene: Scene, hero: Hero) -> set[str]:
    """What does any good in some spot: in the open or hidden in cover, beside a dazed or a dying friend."""
    plain = stage.altered(stage.sketch_hero(scene, hero), effects=[], cover=False, status="up")
    foes = [stage.NOBODY, stage.sketch_foe(scene, structs.replace(stage.foe_of(stage.NOBODY), cover=True))]
    twin = stage.altered(plain, id="/friend")
    friends = [stage.altered(twin, DAZED.key), stage.altered(twin, status="dying")]
    found = {offer.key for offer in offers_for(hero, *CHOICELESS)}
    for own in (plain, stage.altered(plain, CONCEALED.key, cover=True)):
        for foe in foes:
            helping = (each for friend in (None, *friends) for each in knowledge.helping(own, foe, friend))
            for each in (*knowledge.against(own, foe), *helping):
                if _helps(each.outlook, scene, aimed=not each.way.action.squares):
                    found |= {each.way.action.key, *(offer.key for offer in each.way.declared)}
    for weapon in gear.weapons(hero)[:-1] or [gear.FISTS]:
        armed = stage.altered(plain, wielding=weapon.id)
        without = knowledge.after_hit(armed, foes[0], "", None)
        for offer in offers_for(hero, "hit"):
            outlook = knowledge.after_hit(armed, foes[0], offer.key, None)
            if outlook.damage > without.damage or _helps(replace(outlook, blows=()), scene):
                found.add(offer.key)
    return found


def _own(hero: Hero) -> list[Ability]:
    """Passives that are always on need no choosing."""
    return [each for each in abilities_of(hero) if not (each.manoeuvre or isinstance(each, Standing))]


def weighed(knowledge: Knowledge, scene: Scene, hero: Hero) -> dict[str, str]:
    useful = _useful(knowledge, scene, hero)
    return {each.key: ability_name(scene, hero, each) for each in _own(hero) if each.key in useful}


def unused(knowledge: Knowledge, scene: Scene, hero: Hero) -> list[str]:
    useful, ready = _useful(knowledge, scene, hero), {item.kind for item in gear.slotted(hero)}
    return [
        ability_name(scene, hero, each)
        + (" (in the backpack)" if each.source == "item" and each.key not in ready else "")
        for each in _own(hero)
        if each.key not in useful
    ]
