"""Puts the offers of one moment to a hero's player, and a ruling to the Guide."""

from collections.abc import Sequence
from functools import cache

from msgspec import structs

from rules.core.dice import Throw
from rules.core.facts import Used
from rules.core.modifiers import Edge
from rules.core.questions import Option, Question
from rules.core.refusal import Refusal, why_not
from rules.core.scene import Labels
from rules.easyplay.abilities.kinds import CATALOGUE, Offer, homebrew_of, lookup, owns
from rules.easyplay.abilities.situations import Attack, Breather, Dropping, Evasion, Hit, Rolling
from rules.easyplay.fight import costs
from rules.easyplay.names import ability_name
from rules.easyplay.state import Figure, Hero, Play
from rules.text.words import listed

Moment = Rolling | Hit | Dropping | Breather
PLAIN = "plain"


@cache
def _at(*moments: str) -> list[Offer]:
    offers = [each for each in CATALOGUE.values() if isinstance(each, Offer)]
    return list(dict.fromkeys(each for moment in moments for each in offers if moment in each.moments))


def offers_for(hero: Hero, *moments: str) -> list[Offer]:
    offers = [each for each in _at(*moments) if owns(hero, each)]
    if hero.homebrew:
        offers += [own for own in homebrew_of(hero) if isinstance(own, Offer) and own.moments[0] in moments]
    return offers


def must_fit(offer: Offer, situation: Moment) -> None:
    if offer.weapon and isinstance(situation, (Attack, Hit)) and not offer.weapon.suits(situation.weapon):
        name = ability_name(situation.scene, situation.hero, offer)
        raise Refusal(f"{name} needs {offer.weapon.name}.", "use")
    if offer.fits:
        offer.fits(situation)


def _must_allow(offer: Offer, situation: Moment) -> None:
    must_fit(offer, situation)
    costs.afford(situation.scene, situation.hero, costs.bill_of(offer.cost))


def with_offer(offer: Offer, rolling: Rolling) -> Throw:
    """The roll as it would be if `offer` were taken."""
    edge = Edge(list(rolling.throw.edge.advantage), list(rolling.throw.edge.disadvantage))
    trial = structs.replace(rolling, throw=structs.replace(rolling.throw, edge=edge))
    if isinstance(trial, Attack):
        trial.damage = trial.damage.copy()
    offer.take(trial, Option(name=offer.key, label=offer.name))
    return trial.throw


def _options(offer: Offer, situation: Moment) -> list[Option]:
    name = ability_name(situation.scene, situation.hero, offer)
    base = Option(name=offer.key, label=name, cost=offer.cost.text, detail=offer.text)
    base.why_not = why_not(_must_allow, offer, situation)
    base.futile = bool(offer.futile and offer.futile(situation))
    if base.why_not:
        return [base]
    if isinstance(situation, Rolling):
        base.chance = with_offer(offer, situation).chance
        base.futile = base.chance == situation.throw.chance
    if offer.ways is None:
        return [base]
    ways = [
        structs.replace(base, label=f"{name}: {way.label}", choice=way.choice, second=way.second, to=way.to)
        for way in offer.ways(situation)
    ]
    return ways or [structs.replace(base, why_not=f"There is no way to use {name} here.")]


def make_offers(
    play: Play,
    moment: str,
    situation: Moment,
    prompt: str,
    plain: str,
    about: Figure | None = None,
    *,
    always: bool = False,
) -> None:
    """Offer until the player declines or nothing is left. `always` asks even if there is nothing to offer."""
    hero, taken = situation.hero, list[str]()
    while True:
        throw = situation.throw if isinstance(situation, Rolling) else None
        options = [Option(name=PLAIN, label=plain, chance=throw.chance if throw else None)]
        for offer in offers_for(hero, moment):
            if offer.repeats or offer.key not in taken:
                options += _options(offer, situation)
        question = Question(moment=moment, who=hero.id, prompt=prompt, options=options, throw=throw)
        question.optional, question.taken = bool(taken) or not always, list(taken)
        question.stake = situation.damage.total if isinstance(situation, Evasion) else 0
        picked = play.ask(question, about)
        if picked.name == PLAIN:
            return
        chosen = lookup(play.scene, picked.name)
        assert isinstance(chosen, Offer)
        costs.pay(play, hero, costs.bill_of(chosen.cost))
        play.tell(Used((picked.label,), chosen.cost.text), hero)
        chosen.take(situation, picked)
        taken.append(chosen.key)


def ask_guide(play: Play, moment: str, prompt: str, labels: Labels, about: Figure | None = None) -> str:
    """The key of the answer. The first is the plain one."""
    options = [Option(name=name, label=label) for name, label in labels.items()]
    return play.ask(Question(moment=moment, who=None, prompt=prompt, options=options), about).name


def ask_who(play: Play, prompt: str, among: Sequence[Figure]) -> list[Figure]:
    """With no map, the Guide names those that an area catches, one by one."""
    picked: list[Figure] = []
    while True:
        labels = {"done": "Nobody else" if picked else "Nobody"}
        labels |= {figure.id: figure.name for figure in among if figure not in picked}
        answer = ask_guide(play, "caught", f"{prompt} {listed(each.name for each in picked)}".strip(), labels)
        if answer == "done":
            return picked
        picked.append(play.scene.figure(answer))
