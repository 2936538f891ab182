"""Handling gear in a fight: swapping, fetching, stowing and handing over."""

from collections.abc import Iterable

from rules.core.commands import Choice
from rules.core.pack import find_item, put_last
from rules.core.refusal import why_not
from rules.core.scene import Item
from rules.easyplay.abilities.kinds import ACTION, Aim, Cost, action
from rules.easyplay.abilities.situations import Use
from rules.easyplay.facts import Handled
from rules.easyplay.fight import costs
from rules.easyplay.heroes import gear, stats
from rules.easyplay.heroes.inventory import must_be_wearable
from rules.easyplay.names import item_name
from rules.easyplay.state import Play


def _items(use: Use, items: Iterable[Item]) -> list[Choice]:
    return [Choice(item.id, item_name(use.scene, item)) for item in items]


def _chosen(use: Use) -> Item:
    if use.choice == gear.FISTS.id:
        return gear.FISTS
    return find_item(use.scene, use.actor.id, use.choice)


@action(
    "Swap weapons",
    when="any",
    cost=Cost(once_a_turn=costs.SWAP),
    choices=lambda use: _items(use, (i for i in gear.weapons(use.hero) if i is not gear.in_hand(use.hero))),
)
def swap(play: Play, use: Use) -> None:
    """Take another weapon from the Active Slots in hand. Once a turn."""
    use.hero.wielding = use.choice
    play.tell(Handled("wielded", item_name(use.scene, _chosen(use))), use.actor)


def _backpack(use: Use) -> list[Choice]:
    packed = [item for item in use.hero.items if not item.ready]
    scene = use.scene
    return [Choice(i.id, item_name(scene, i), why_not=why_not(must_be_wearable, use.hero, i)) for i in packed]


@action(
    "Fetch",
    cost=ACTION,
    choices=_backpack,
    shown=lambda scene, hero: any(not item.ready for item in hero.items),
)
def fetch(play: Play, use: Use) -> None:
    """Move an item from the backpack to an Active Slot."""
    _chosen(use).ready = True
    play.tell(Handled("fetched", item_name(use.scene, _chosen(use))), use.actor)


@action("Stow", cost=ACTION, choices=lambda use: _items(use, gear.slotted(use.hero)))
def stow(play: Play, use: Use) -> None:
    """Move an item from an Active Slot to the backpack."""
    _chosen(use).ready = False
    play.tell(Handled("stowed", item_name(use.scene, _chosen(use))), use.actor)


@action("Hand over", cost=ACTION, aim=Aim("ally"), choices=lambda use: _items(use, gear.slotted(use.hero)))
def hand_over(play: Play, use: Use) -> None:
    """Give an item from an Active Slot to an adjacent ally."""
    item, friend = _chosen(use), use.friend
    use.hero.items.remove(item)
    has_room = len(gear.slotted(friend)) < stats.slots(friend).total
    item.ready = has_room and not gear.armor_of(friend, item.kind)
    put_last(friend.items, item)
    play.tell(Handled("handed", item_name(use.scene, item)), use.actor, friend)
