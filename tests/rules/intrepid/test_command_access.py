"""Who may give each of Intrepid's commands, and that each one's form opens."""

import json

import pytest
from django.db import transaction

from combat.models import Combatant
from rules import shared
from rules.core.commands import by_key
from rules.intrepid.system import COMMANDS
from tests.rules.intrepid.cast import DROID, SCOUT

#        guide owner other stranger
GUIDE = (200, 403, 403, 404)
OWNER = (200, 200, 403, 404)
PLAYER = (403, 200, 403, 404)
MEMBERS = (200, 200, 200, 404)
UNSEEN = (200, 404, 404, 404)
NO_ROUTE = (404, 404, 404, 404)
# Easy Play has these too, and tests/campaigns/play/test_command_access.py pins them.
SHARED = by_key(shared.COMMANDS)  # pinned with Easy Play

CALM = {
    "create-hero": (MEMBERS, {"name": "Max", **SCOUT}),
    "edit-hero": (OWNER, {"hero": "{kai}", "name": "Kay", **SCOUT}),
    "allow-attacks": (PLAYER, {"hero": "{kai}", "on": "on"}),
    "damage": (OWNER, {"target": "{kai}", "amount": 1}),
    "heal": (OWNER, {"target": "{kai}", "amount": 1}),
    "correct": (GUIDE, {"hero": "{kai}", "hp": 3, "max_hp": 30}),
    "recover": (GUIDE, {"heroes": "{kai}"}),
    "prepare": (GUIDE, {}),
    "add-item": (OWNER, {"holder": "{kai}", "name": "Key"}),
    "spend-minor": (OWNER, {"source": "{kai}", "name": "A bribe"}),
    "spend-major": (OWNER, {"tag": "{tag}", "name": "A ship"}),
    **dict.fromkeys(("arrive", "enrol", "declare-and-start"), (NO_ROUTE, {})),
}
PREPARED = {"declare": (UNSEEN, {"mode": "damage"}), "start": (UNSEEN, {}), "fit-foes": (UNSEEN, {})}
HEROES = {
    "attack": (OWNER, {"by": "{kai}", "target": "{bot}"}),
    "move": (OWNER, {"by": "{kai}", "to": "3,3"}),
    "pass": (OWNER, {"by": "{kai}"}),
    "set-airborne": (OWNER, {"target": "{kai}", "on": "on"}),
    "accept-consequence": (PLAYER, {"hero": "{kai}", "on": "on"}),
    "join": (OWNER, {"hero": "{late}"}),
    "remove": (GUIDE, {"target": "{kai}"}),
    "add-foes": (GUIDE, DROID),
    "edit-foe": (GUIDE, {"foe": "{bot}", "name": "Bot", **DROID}),
    "scale-foes": (GUIDE, {"percent": 200}),
    "damage-many": (GUIDE, {"amount": 3, "who": "all"}),
    "set-map": (GUIDE, {"width": 4, "height": 4}),
    "set-open": (GUIDE, {}),
    "set-objective": (GUIDE, {"objective": "Run"}),
    "next-phase": (GUIDE, {}),
    "finish": (GUIDE, {"outcome": "progress"}),
}
ROLLED = {
    "enter-damage": (GUIDE, {"by": "{kai}", "amount": 0}),
    "enter-totals": (GUIDE, {"attackers": "{kai}"}),
    "emote": (OWNER, {"by": "{kai}", "text": "Ha!"}),
}
SETTLED = {"act-again": (GUIDE, {"target": "{kai}"})}
HOSTILES = {"hostile-phase": (GUIDE, {"orders": "{orders}"})}


def test_every_command_is_covered():
    own = {name for name, kind in COMMANDS.items() if SHARED.get(name) is not kind}
    own.remove("bring-back")  # the shared one, with one more check
    assert {*CALM, *PREPARED, *HEROES, *ROLLED, *SETTLED, *HOSTILES} == own


def assert_access(cast, commands, parts, fight=""):
    for name, (expected, fields) in commands.items():
        fields = {key: str(value).format(**parts) for key, value in fields.items()} | {"fight": fight}
        statuses = []
        for person in (cast.guide, cast.owner, cast.other, cast.stranger):
            with transaction.atomic():
                statuses.append(person.send(name, **fields).status_code)
                transaction.set_rollback(True)
        assert tuple(statuses) == expected, name
        sender, status = (cast.owner, 200) if expected is PLAYER else (cast.guide, expected[0])
        assert sender.get("command", name, **fields).status_code == status, name


def test_outside_a_fight(cast):
    cast.guide.do("damage", target=cast.kai, amount=5)
    for kind in ("minor", "major"):
        cast.guide.do("award-tags", kind=kind, to=cast.kai)
    assert_access(cast, CALM, {"kai": cast.kai, "tag": cast.campaign.tags.get(kind="major").key})


def test_through_a_fight(cast):
    fight = cast.prepare("manual", lasting="Captured")
    parts = {"kai": cast.kai, "bot": (bot := cast.foe(fight, "Droid 1"))}
    spare = Combatant.objects.get(key=cast.foe(fight, "Droid 2"))
    spare.state["least"] = 9
    spare.save()
    assert_access(cast, PREPARED, parts, fight)
    cast.guide.do("start", fight)
    parts["late"] = cast.owner.do("create-hero", name="Late", **SCOUT).created("hero")
    assert_access(cast, HEROES, parts, fight)
    cast.owner.do("attack", fight, by=cast.kai, target=bot)
    assert_access(cast, ROLLED, parts, fight)
    assert "Enter the damage" in cast.guide.get("fight", fight).text
    cast.guide.do("enter-damage", fight, by=cast.kai, amount=1)
    assert_access(cast, SETTLED, parts, fight)
    cast.guide.do("next-phase", fight)
    assert_access(cast, HOSTILES, {"orders": json.dumps([{"foe": bot, "target": cast.kai}])}, fight)


@pytest.mark.parametrize("name", ["attack", "move", "pass", "damage", "heal", "set-airborne", "emote"])
def test_a_player_cannot_act_for_a_hostile(cast, name):
    fight = cast.start()
    bot = cast.foe(fight, "Droid 1")
    assert cast.owner.send(name, fight=fight, by=bot, target=bot, amount=1, text="x").status_code == 403
