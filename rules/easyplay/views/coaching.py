"""The first ten minutes of Easy Play, for a player and for a Guide."""

from collections.abc import Iterator

from rules.core.questions import Question
from rules.easyplay.heroes import stats
from rules.easyplay.heroes.checks import BOOSTS
from rules.easyplay.heroes.levels import level_is_due
from rules.easyplay.state import Hero, Scene
from rules.easyplay.views.picking import Controls
from rules.places.fighting import at_issue
from rules.places.walking import followers_of
from rules.talks import standing
from rules.talks.offers import offers
from rules.views import coaching
from rules.views.coaching import Deed, Glimpse, Tip

BUY = {offer.name for offer in BOOSTS.values()}

# Each lesson, and the commands that show it to be learnt.
PLAYER = {
    "move": ("walk",),
    "check": ("search", "disarm", "break-lock"),
    "attack": (),
    "pool": (),
    "end-turn": ("end-turn",),
    "evasion": (),
    "rest": ("rest",),
    "level": ("level-up",),
}
GUIDE = {
    "first-page": ("open-place", "read-aloud"),
    "bring-party": ("open-place",),
    "area-words": ("tell-area",),
    "call-check": ("call-check",),
    "start-fight": ("begin-fight", "dismiss-foes"),
    "enemy-phase": ("enemy-phase",),
    "finish": ("finish",),
    "undo": (),
}


def _pool(name: str, cost: str) -> Tip:
    return Tip("pool", f"{name} spends {cost} from your pool: roll two dice, and keep the better.", "pool")


def _asked(scene: Scene, question: Question) -> Iterator[Tip]:
    if question.moment == "evasion":
        yield Tip(
            "evasion",
            f"Foes never roll to hit: you roll to evade. Reach {scene.options.threshold}, and it misses.",
        )
    yield from (_pool(each.label, each.cost) for each in question.offers if each.label in BUY)


def _exploring(scene: Scene, hero: Hero) -> Iterator[Tip]:
    if not hero.up or scene.the_place().frozen or scene.the_place().fight:
        return
    needs = scene.options.threshold
    if standing.open_talk(scene):
        if any(each.check and not each.why_not for each in offers(scene, hero.id)):
            yield Tip("check", f"A choice with a % is a check: a d20 plus your bonus must reach {needs}.")
        return
    others = " The others follow you." if followers_of(scene, hero) else ""
    yield Tip("move", f"Tap a square on the map to walk there.{others}")
    if level_is_due(hero):
        yield Tip("level", f"{hero.name} has the XP for a new level, and a new talent with it.", "level")
    if at_issue(scene):
        return
    is_worn = any(getattr(hero, name) < most for name, most in stats.maximums(hero).items())
    if is_worn and scene.options.players_rest:
        how = (
            "Outside a safe room, foes may find you."
            if scene.computer == "guide"
            else "Rest is under My hero."
        )
        yield Tip("rest", f"A Short Breather gives back HP and pool points. {how}", "rest")
    yield Tip(
        "check",
        f"Try Search. It is a check: a d20 plus your bonus must reach {needs}.",
        "search",
    )


def _fighting(scene: Scene, controls: Controls) -> Iterator[Tip]:
    plan = controls.plan
    if not controls.acting:
        return
    if not controls.budget["actions"] and not controls.drafting:
        yield Tip("end-turn", "Your Action is spent. Move if you like, then tap End turn.", "end-turn")
    if not plan or plan.act.ability != "attack":
        return
    if not controls.drafting:
        yield Tip("attack", "You have a move and one Action. Tap a foe to attack it.", "targets")
    elif plan.ready:
        yield Tip("attack", f"Tap Roll. You hit on {scene.options.threshold} or more, with your bonus.")
        yield from (
            _pool(each.name, each.cost) for each in plan.toggles if each.name in BUY and not each.why_not
        )


def _guiding_a_place(scene: Scene) -> Iterator[Tip]:
    place = scene.the_place()
    if place.fight or not place.areas:
        return
    if not scene.party:
        yield Tip("bring-party", "Bring the party here, and every player’s phone offers the map.")
        return
    if at_issue(scene):
        yield Tip("start-fight", "They have met foes. Start the fight, or let them talk their way past.")
        return
    here = [place.area_at(hero.at) for hero in scene.fighters()]
    talk = standing.occasion(scene) or standing.due(scene)
    if talk and talk.when == "arrival":  # it comes before the first room
        return
    if any(area and area.read_aloud and not area.told for area in here):
        yield Tip("area-words", "Read the room’s words aloud, then tap Tell the players.", "tell-area")
    yield Tip(
        "call-check",
        "When they try something risky, use Place → Call for a check. Each player rolls on their phone.",
        "place-menu",
    )
    yield Tip("undo", "Slipped? Undo takes back the last step, whoever took it.", "undo")


def _guiding_a_fight(controls: Controls) -> Iterator[Tip]:
    if not ((desk := controls.desk) and controls.running):
        return
    if desk.won:
        yield Tip("finish", "The foes are beaten. End the fight, and give the party its XP and loot there.")
    elif desk.proposal:
        yield Tip("enemy-phase", "Send it. Foes never roll: each hero who is attacked rolls to evade.")
    elif desk.can_propose and not controls.drafting:
        yield Tip("enemy-phase", "The foes are up. Propose the enemy phase plans all their moves for you.")


class Coach(coaching.Coach):
    lessons = (*PLAYER, *GUIDE)

    def tips(self, glimpse: Glimpse) -> Iterator[Tip]:
        scene, controls = glimpse.scene, glimpse.controls
        if glimpse.questions:
            yield from () if glimpse.guide else _asked(scene, glimpse.questions[0])
        elif isinstance(controls, Controls):
            yield from _guiding_a_fight(controls) if glimpse.guide else _fighting(scene, controls)
        elif scene.exploring and glimpse.guide:
            yield from () if glimpse.hero else _guiding_a_place(scene)
        elif scene.exploring and glimpse.hero:
            yield from _exploring(scene, scene.hero(glimpse.hero))
        elif glimpse.guide:
            yield Tip("first-page", "Read the page below first. It is all that you need to prepare.")
            yield Tip("bring-party", "Invite your players. When they have heroes, bring the party in.")

    def shown_by(self, deed: Deed) -> Iterator[str]:
        yield from (lesson for lesson, by in (GUIDE if deed.guide else PLAYER).items() if deed.name in by)
        if deed.guide:
            yield from ["undo"] if deed.name == "undo" else []
            return
        attacks = deed.name == "act" and deed.values["ability"] == "attack"
        if attacks:
            yield "attack"
        if deed.name == "answer" and deed.values["question"].startswith("evasion:"):
            yield "evasion"
        if deed.name == "choose" and deed.showing == "check":
            yield "check"
        spent = any(
            each.key in (deed.values.get("option"), *deed.values.get("use", ())) for each in BOOSTS.values()
        )
        if spent or (deed.showing == "pool" and (attacks or deed.name == "answer")):
            yield "pool"


COACH = Coach()
