"""Every command, with a payload that is valid, from each of the five people."""

import json
import random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from rules.ground.boards import Door
from rules.registry import SYSTEMS
from rules.talks.state import Goal, Reply, Talk
from tests.campaigns.computer.stepping import hand_over
from tests.guidepost.limits.junk import SEEDS, TEXT, Faults
from tests.library.archives.tools import dig
from tests.library.homebrew.tools import empower
from tests.places.dungeons import EAST, Delve
from tests.tools.forms import HTMX, PEOPLE, on_trial, rows

# The statuses of GET, then of POST. Anonymous gets a redirect, which htmx is told of by a header.
IN = "to the sign-in page"
#          guide owner other stranger anonymous
MEMBERS = (200, 200, 200, 404, IN)
GUIDE_ONLY = (200, 403, 403, 404, IN)
GUIDE = (GUIDE_ONLY, GUIDE_ONLY)
OWNER = (MEMBERS, (200, 200, 403, 404, IN))
OWNER_PICKS = (MEMBERS, (200, 200, 422, 404, IN))  # the form does not offer another's hero or tag
ANYONE = (MEMBERS, MEMBERS)
PLANNING = ((200, 404, 404, 404, IN),) * 2
NO_ROUTE = ((404, 404, 404, 404, IN),) * 2

CALM = {
    "roll-dice": (ANYONE, {"dice": "d20"}),
    "ask-oracle": (ANYONE, {"question": "Is it locked?", "odds": "even"}),
    "create-hero": (
        ANYONE,
        {"name": "Kit", "archetype": "breaker", "spread": "{spread}", "talent": "cleave"},
    ),
    "edit-hero": (OWNER, {"hero": "{bram}", "name": "Brom"}),
    "name-talent": (OWNER, {"hero": "{bram}", "talent": "cleave", "name": "Sweep"}),
    "damage": (OWNER, {"target": "{bram}", "amount": "1"}),
    "heal": (OWNER, {"target": "{bram}", "amount": "1"}),
    "spend-point": (OWNER, {"hero": "{bram}", "pool": "force"}),
    "regain-point": (OWNER, {"hero": "{bram}", "pool": "force"}),
    "set-effect": (OWNER, {"target": "{bram}", "effect": "prone", "on": "on"}),
    "add-item": (OWNER, {"holder": "{bram}", "kind": "tool"}),
    "carry": (OWNER, {"hero": "{bram}", "item": "{item}"}),
    "give-item": (OWNER, {"source": "{bram}", "item": "{item}", "to": "{wren}"}),
    "edit-item": (OWNER, {"source": "{bram}", "item": "{item}", "name": "Old Tooth"}),
    "discard-item": (OWNER, {"source": "{bram}", "item": "{item}"}),
    "level-up": (OWNER, {"hero": "{bram}", "level": "2", "talent": "backstab"}),
    "level-down": (OWNER, {"hero": "{bram}", "level": "2"}),
    "rest": (OWNER_PICKS, {"kind": "rough-sleep", "heroes": "{bram}"}),
    "give-minor-tags": (OWNER, {"source": "{bram}", "amount": "1", "to": "{wren}"}),
    "give-major-tag": (OWNER, {"source": "{bram}", "tag": "{tag}", "to": "{wren}"}),
    "spend-minor": (OWNER, {"source": "{bram}", "buy": "bribe", "amount": "1"}),
    "spend-major": (OWNER_PICKS, {"tag": "{tag}", "buy": "leverage"}),
    "send-away": (OWNER, {"hero": "{bram}", "how": "retired"}),
    "bring-back": (OWNER, {"hero": "{veteran}"}),
    "set-companion": (OWNER, {"hero": "{bram}", "on": "on"}),
    "fill-party": ((MEMBERS, GUIDE_ONLY), {}),
    "remove-portrait": (OWNER, {"hero": "{bram}"}),
    **dict.fromkeys(("buy", "restock", "give-treasure", "roll-table", "read-aloud"), (NO_ROUTE, {})),
    "set-portrait": (NO_ROUTE, {"hero": "{bram}"}),
    "restore-fight": (((404,) * 4 + (IN,), PLANNING[1]), {"fight": "{deleted}"}),
    "discard-place": (PLANNING, {"fight": "{crypt}"}),
    "restore-place": (((404,) * 4 + (IN,), PLANNING[1]), {"fight": "{ruin}"}),
    "correct": (GUIDE, {"target": "{bram}", "number": "hp", "value": "7"}),
    "correct-talents": (GUIDE, {"hero": "{bram}", "talents": "backstab"}),
    "call-check": (GUIDE, {"kind": "might", "heroes": "{bram}"}),
    "fail-forward": (GUIDE, {"hero": "{bram}"}),
    "hazard": (GUIDE, {"level": "minor", "targets": "{bram}"}),
    "roll-consumable": (GUIDE, {"to": "{bram}"}),
    "award-xp": (GUIDE, {"amount": "1", "heroes": "{bram}"}),
    "award-tags": (GUIDE, {"kind": "minor", "amount": "1"}),
    "name-tag": (GUIDE, {"tag": "{tag}", "name": "Seal"}),
    "prepare": (GUIDE, {"template": "light-skirmish", "heroes": "{bram}"}),
    "set-vehicle": (GUIDE, {"name": "Mule"}),
    "remove-vehicle": (GUIDE, {"vehicle": "{vehicle}"}),
    "start-chase": (GUIDE, {"vehicle": "{vehicle}"}),
    "set-chase": (GUIDE, {"vehicle": "{vehicle}", "step": "4"}),
    "crash": (GUIDE, {"vehicle": "{vehicle}"}),
    "start": (PLANNING, {"fight": "{prepared}"}),
    "rescale": (PLANNING, {"fight": "{prepared}"}),
    "discard-fight": (PLANNING, {"fight": "{prepared}"}),
    "delete-homebrew": (GUIDE, {"kind": "talent", "entry": "{talent}"}),
    "restore-homebrew": (GUIDE, {"kind": "weapon", "entry": "{retired}"}),
    "give-homebrew": (GUIDE, {"entry": "{armor}", "number": "1"}),
    "prepare-saved": (GUIDE, {"entry": "{saved}", "heroes": "{bram}"}),
    "add-from-bestiary": (PLANNING, {"fight": "{prepared}", "entry": "{beast}", "number": "1"}),
    "save-to-bestiary": (PLANNING, {"fight": "{prepared}", "foe": "{foe}"}),
    "save-as-template": (PLANNING, {"fight": "{prepared}", "name": "The Ford"}),
    # Follow-ups, and commands that have a page of their own.
    "adopt": (NO_ROUTE, {}),
    "set-out": (NO_ROUTE, {}),
    "after-breather": (NO_ROUTE, {"heroes": "{bram}"}),
    "called-check": (NO_ROUTE, {"hero": "{bram}", "kind": "might"}),
    "disrupt": (NO_ROUTE, {"hero": "{bram}"}),
    "jump-clear": (NO_ROUTE, {"hero": "{bram}"}),
    "clone": (NO_ROUTE, {}),
    "import-place": (NO_ROUTE, {}),
    "stock-place": (NO_ROUTE, {}),
    "roll-area": (NO_ROUTE, {}),
    "save-design": (NO_ROUTE, {"kind": "talent"}),
    "write-notes": (NO_ROUTE, {"hero": "{bram}", "seen": "0", "text": "Hello"}),
}
FIGHTING = {
    "act": (OWNER, {"by": "{bram}", "ability": "move", "to": "{square}"}),
    "end-turn": (OWNER, {"by": "{bram}"}),
    "next-phase": (GUIDE, {}),
    "finish": (GUIDE, {"xp": "1"}),
    "pause": (GUIDE, {}),
    "morale": (GUIDE, {}),
    "rename-fight": (GUIDE, {"name": "The Ford"}),
    "add-foes": (GUIDE, {"tier": "minion", "number": "1"}),
    "edit-foe": (GUIDE, {"foe": "{foe}", "name": "Rat"}),
    "disguise": (GUIDE, {"foe": "{foe}", "name": "Beggar"}),
    "join": (GUIDE, {"hero": "{kit}"}),
    "remove": (GUIDE, {"target": "{bram}"}),
    "change-phase": (GUIDE, {"hero": "{bram}", "phase": "slow"}),
    "pass-phase": (NO_ROUTE, {}),
    "play-for-absent": (NO_ROUTE, {}),
    "end-spent-turns": (NO_ROUTE, {}),
    "set-cover": (GUIDE, {"target": "{bram}", "on": "on"}),
    "set-map": (GUIDE, {"width": "14", "height": "14"}),
    "drop-map": (GUIDE, {}),
    "paint": (GUIDE, {"brush": "wall", "squares": "0,0"}),
    "place": (GUIDE, {"target": "{bram}", "to": "0,0"}),
    "remove-picture": (GUIDE, {}),
    "draw": (GUIDE, {"tool": "room", "x": "1", "y": "1", "to_x": "3", "to_y": "3"}),
    "fit-picture": (GUIDE, {"x": "1", "y": "1", "to_x": "3", "to_y": "3"}),
    "align-picture": (GUIDE, {"across": "9"}),
    "resist-power": (NO_ROUTE, {"hero": "{bram}", "foe": "{foe}"}),
    "power-on-hit": (NO_ROUTE, {"hero": "{bram}", "foe": "{foe}"}),
    "power-at-half": (NO_ROUTE, {"foe": "{foe}"}),
    "save-power": (NO_ROUTE, {"foe": "{foe}"}),
    "set-power": (GUIDE, {"foe": "{foe}", "power": "Roar"}),
    "remove-power": (GUIDE, {"foe": "{foe}", "power": "Roar"}),
    "escalate": (NO_ROUTE, {"boss": "{foe}"}),
    "set-picture": (NO_ROUTE, {}),
    "write-guide-notes": (NO_ROUTE, {"seen": "0", "text": "Hello"}),
}
EXPLORING = {
    "walk": (OWNER, {"hero": "{bram}", "to": "7,2"}),
    "follow": (OWNER, {"hero": "{bram}", "leader": "{wren}"}),
    "open-door": (OWNER, {"hero": "{bram}", "door": EAST.id}),
    "break-lock": (OWNER, {"hero": "{bram}", "door": EAST.id, "how": "pick"}),
    "shut-door": (OWNER, {"hero": "{bram}", "door": "{open}"}),
    "search": (OWNER, {"hero": "{bram}"}),
    "disarm": (OWNER, {"hero": "{bram}", "at": "9,2"}),
    "take-treasure": (OWNER, {"hero": "{bram}", "at": "9,2"}),
    "wandering-foes": (NO_ROUTE, {"hero": "{bram}"}),
    "come-round": (NO_ROUTE, {}),
    "take-exit": (NO_ROUTE, {"hero": "{bram}"}),
    "new-place": (GUIDE, {"name": "The Well", "fight": ""}),
    "edit-place": (GUIDE, {"name": "The Well"}),
    "open-place": (GUIDE, {"heroes": "{wren}"}),
    "leave-place": (GUIDE, {}),
    "lead": (GUIDE, {"hero": "{bram}"}),
    "freeze": (GUIDE, {"on": "on"}),
    "begin-fight": (GUIDE, {"foes": "{foe}"}),
    "edit-area": (GUIDE, {"area": "2", "name": "Crypt"}),
    "tell-area": (GUIDE, {"area": "1"}),
    "set-door": (GUIDE, {"door": EAST.id, "state": "open"}),
    "set-lock": (GUIDE, {"door": EAST.id, "key_name": "Bone"}),
    "set-treasure": (GUIDE, {"at": "1,1", "minor": "1"}),
    "set-exit": (GUIDE, {"at": "1,1"}),
    "clear-square": (GUIDE, {"at": "9,2", "what": "treasure"}),
    "set-start": (GUIDE, {"at": "1,1"}),
    "reveal-squares": (GUIDE, {"start": "1,1", "end": "12,4"}),
    "reset-fog": (GUIDE, {}),
    "set-resident": (GUIDE, {"foe": "{foe}", "to": "unaware"}),
    "dismiss-foes": (GUIDE, {"foes": "{foe}"}),
}
FIGHTING_IN_A_PLACE = {"call-foes": (GUIDE, {"foes": "{other}"})}
WITH_NO_GUIDE = {"attack-foes": ((MEMBERS, (403, 200, 403, 404, IN)), {"hero": "{bram}"})}
AS_A_COMPANION = {"let-spend": (OWNER, {"hero": "{bram}", "on": "on"})}
TALKING = {
    "choose": (OWNER, {"hero": "{bram}", "talk": "well", "choice": "Drink"}),
    "leave-talk": (OWNER, {"hero": "{bram}", "talk": "well"}),
    "end-adventure": (GUIDE, {}),
}
AFTER_A_TALK = {
    "open-talk": (GUIDE, {"talk": "well"}),
    "resume-talk": (OWNER, {"hero": "{bram}", "talk": "well"}),
}
PAUSED = {"resume": (GUIDE, {})}
FOES_TURN = {"enemy-phase": (GUIDE, {"orders": "{orders}"})}
ALL = EXPLORING | FIGHTING_IN_A_PLACE | CALM | FIGHTING | PAUSED | FOES_TURN | WITH_NO_GUIDE
ALL |= TALKING | AFTER_A_TALK | AS_A_COMPANION


def test_every_command_is_covered():
    assert sorted(set(ALL) ^ set(SYSTEMS["easyplay"].commands)) == [], "Add its row to CALM or FIGHTING."


def status(response):
    return IN if response.get("HX-Redirect", "").startswith("/sign-in/") else response.status_code


def assert_access(cast, commands, scene, **always):
    before, found, expected = rows(), {}, {}
    for name, ((get, post), payload) in commands.items():
        url = cast.guide.url("command", name)
        data = always | {field: value.format(**vars(scene)) for field, value in payload.items()}
        expected[name], found[name] = (list(get), list(post)), ([], [])
        for who in PEOPLE:
            with on_trial(getattr(cast, who)) as client:
                found[name][0].append(status(client.get(url, data, headers=HTMX)))
                response = client.post(url, data, headers=HTMX)
                found[name][1].append(got := status(response))
                if got == 200:
                    assert cast.campaign.entries.count() + cast.campaign.waiting.count() > len(
                        before["Entry"]
                    ), name
                else:
                    assert who != "guide" or got == 404 or cast.campaign.computer_guides, (
                        name,
                        response.text,
                    )
                    assert rows() == before, (name, who)
    assert found == expected


def pester(person, commands, scene, **always):
    """test_junk.py has no place or talk, so there its junk for these commands would not get far."""
    faults = Faults()
    for rng in map(random.Random, SEEDS):
        for name, (_, payload) in commands.items():
            data = always | {field: value.format(**vars(scene)) for field, value in payload.items()}
            fields = person.campaign.rules.commands[name].__struct_fields__
            for field in rng.sample(fields, min(2, len(fields))):
                junk = {field: rng.choice(rng.choice([TEXT, TEXT, [*vars(scene).values(), "9,2", "99,99"]]))}
                with faults.watching(name, junk), on_trial(person) as client:
                    assert (
                        client.post(person.url("command", name), data | junk, headers=HTMX).status_code < 500
                    )
    faults.must_be_none()


@pytest.mark.thorough
def test_commands_between_fights(cast):
    guide, bram = cast.guide, cast.bram
    guide.do("award-xp", amount=30, heroes=[bram])
    guide.do("level-up", hero=bram, level=1, attribute="might", talent="forage")
    guide.do("damage", target=bram, amount=3)
    guide.do("spend-point", hero=bram, pool="force")
    guide.do("award-tags", amount=2, to=bram)
    guide.do("award-tags", kind="major", to=bram)
    guide.do("award-tags", kind="major", to=cast.wren)
    guide.do("set-vehicle", name="Cart", occupants=[bram], driver=bram)
    vehicle = cast.scene().world.vehicles[0].id
    guide.do("start-chase", vehicle=vehicle)
    prepared = cast.prepare("heavy-assault", heroes=[bram])
    guide.do("join", prepared, hero=cast.wren)
    veteran, deleted = cast.owner.build("Old Tam", "warden"), cast.prepare()
    guide.do("send-away", hero=veteran, how="retired")
    guide.do("discard-fight", deleted)
    retired = guide.do("save-weapon", name="Pike").created("brew")
    guide.do("add-item", kind=retired)
    guide.do("delete-homebrew", kind="weapon", entry=retired)
    scene = SimpleNamespace(
        talent=guide.do("save-talent", name="Jab", damage=2).created("brew"),
        retired=retired,
        armor=guide.do("save-armor", name="Scale").created("brew"),
        beast=guide.do("save-foe", name="Wolf").created("beast"),
        saved=guide.do("save-as-template", prepared, name="Ambush").created("saved"),
        foe=cast.foe(prepared, "Elite 1"),
        bram=bram,
        wren=cast.wren,
        item=cast.hero(bram).items[0].id,
        tag=cast.campaign.tags.get(kind="major", holder__key=bram).key,
        spread=cast.campaign.rules.propose_hero({"archetype": "breaker"}, "archetype", None)["spread"],
        vehicle=vehicle,
        prepared=prepared,
        veteran=veteran,
        deleted=deleted,
        crypt=dig(cast),
        ruin=dig(cast, id="ruin", status="deleted"),
    )
    assert_access(cast, CALM, scene)


@pytest.mark.thorough
def test_commands_in_a_fight(cast, add_picture):
    kit = cast.guide.build("Kit", "warden")
    fight = cast.start(map=True)
    add_picture(fight)
    empower(cast, fight, cast.foe(fight, "Minion 1"), name="Roar", uses="once", damage=1)
    x, y = cast.scene(fight).heroes[cast.bram].at
    scene = SimpleNamespace(bram=cast.bram, kit=kit, foe=cast.foe(fight, "Minion 1"), square=f"{x},{y + 1}")
    assert_access(cast, FIGHTING, scene, fight=fight)


@pytest.mark.thorough
def test_commands_in_a_place(cast):
    ajar = Door((9, 2, 9, 3), state="open")
    d = Delve(cast, start=(9, 2), doors=(ajar, replace(EAST, state="locked", tried=True)))
    cast.campaign.places.update(
        state=cast.campaign.places.get().state | {"tiles": {"9,2": {"hazard": "minor", "trap": True}}}
    )
    d.guide("set-treasure", at=(9, 2), minor=1)
    d.guide("reveal-squares", start=(14, 5), end=(14, 5))
    d.guide("edit-area", area=1, read_aloud="Dust.")
    foe, other = d.foes((14, 1), number=2)
    scene = SimpleNamespace(bram=cast.bram, wren=cast.wren, open=ajar.id, foe=foe, other=other)
    assert_access(cast, EXPLORING, scene, fight=d.key)
    pester(cast.guide, EXPLORING, scene, fight=d.key)
    assert_access(cast, FIGHTING_IN_A_PLACE, scene, fight=d.guide("begin-fight", foes=[foe]).created("fight"))


def test_commands_of_a_talk(cast):
    well = Talk(key="well", when="area", area=1, choices=(Reply(label="Drink"),))
    d, scene = Delve(cast, talks=(well,), goal=Goal(area=2)), SimpleNamespace(bram=cast.bram)
    d.guide("open-talk", talk="well")
    assert_access(cast, TALKING, scene, fight=d.key)
    pester(cast.guide, TALKING, scene, fight=d.key)
    d.bram("leave-talk", talk="well")
    assert_access(cast, AFTER_A_TALK, scene, fight=d.key)


def test_commands_for_a_companion(cast):
    cast.owner.do("set-companion", hero=cast.bram, on=True)
    assert_access(cast, AS_A_COMPANION, SimpleNamespace(bram=cast.bram))


def test_commands_with_no_guide(cast):
    d = Delve(cast)
    d.foes((4, 2), unaware=True)
    hand_over(cast.campaign)
    assert_access(cast, WITH_NO_GUIDE, SimpleNamespace(bram=cast.bram), fight=d.key)


@pytest.mark.parametrize(("step", "commands"), [("pause", PAUSED), ("next-phase", FOES_TURN)])
def test_commands_later_in_a_fight(cast, step, commands):
    fight = cast.start()
    cast.guide.do(step, fight)
    orders = json.dumps([{"foe": cast.foe(fight, "Minion 1"), "targets": [cast.bram]}])
    assert_access(cast, commands, SimpleNamespace(orders=orders), fight=fight)


@pytest.mark.parametrize(
    ("name", "payload"),
    [
        ("damage", {"target": "{foe}", "amount": "1"}),
        ("heal", {"target": "{foe}", "amount": "1"}),
        ("set-effect", {"target": "{foe}", "effect": "prone", "on": "on"}),
        ("end-turn", {"by": "{foe}"}),
        ("act", {"by": "{foe}", "ability": "attack", "target": "{bram}"}),
        ("act", {"by": "{bram}", "ability": "attack", "target": "{foe}", "edge": "advantage"}),
        ("roll-dice", {"dice": "d20", "by": "{wren}"}),
        ("add-item", {"kind": "tool"}),
    ],
)
def test_a_players_command_is_refused_with_what_only_the_guide_may_name(cast, name, payload):
    fight = cast.start()
    names = {"foe": cast.foe(fight, "Minion 1"), "bram": cast.bram, "wren": cast.wren}
    before = rows()
    response = cast.owner.send(name, fight=fight, **{k: v.format(**names) for k, v in payload.items()})
    assert response.status_code == 403
    assert rows() == before
