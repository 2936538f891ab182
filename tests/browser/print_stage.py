"""Adds what is hard to print to a demo's data, and says where it is. Run beside the server, with its data."""

import json

import django

NOTES = " ".join(f"Line{n:03} of the log." for n in range(105))[:1986] + " Here it ends."
LONG_NAME = 'Zoë "Ø" <b>the Exceedingly Well-Travelled'
SECRETS = ["Ashen Regent", "Rooftop Sniper", "The ferryman lies", "Fears salt", "Gloomwing", "Sunken Crown"]


def veteran(guide, campaign):
    """Level 8, with a talent of the campaign's own and 2,000 characters of notes."""
    from campaigns.play import storage
    from rules.heroes.notes import fingerprint

    key = guide.build(LONG_NAME, "breaker")
    guide.do("save-talent", name="Salt Lash", tier=3, damage=2, description="It stings until the tide turns.")
    guide.do("award-xp", amount=70, heroes=[key])
    for level in range(2, 9):
        campaign.refresh_from_db()
        scene = storage.load(campaign).state.scene()
        hints = campaign.rules.commands["level-up"].hints(scene, None, {"hero": key})
        raisable = [each.value for each in hints["attribute"].choices or () if not each.why_not]
        talents = hints["talent"].choices
        talent = next(each for each in talents if each.label == "Salt Lash") if level == 7 else talents[0]
        guide.do("level-up", hero=key, talent=talent.value, attribute=next(iter(raisable), ""))
    guide.do("write-notes", hero=key, seen=fingerprint(""), text=NOTES)
    guide.do("damage", target=key, amount=4)
    guide.do("spend-point", hero=key, pool="force")
    campaign.refresh_from_db()
    scene = storage.load(campaign).state.scene()
    sheet = campaign.rules.views.sheet(scene, scene.heroes[key], {})
    return key, {card.name: card.text for card in sheet.cards}


def ambush(guide, campaign, hero):
    """Under way, with a disguised Boss, a hidden Sniper, and more blocks than one page holds."""
    from campaigns.play import storage
    from rules.heroes.notes import fingerprint

    guide.do("save-legendary", name="Sunken Crown", evade=1, price="none")
    guide.do("save-foe", name="Gloomwing", max_hp=37, notes="Fears salt")
    fight = guide.do("prepare", name="Night Market", heroes=[hero], map=True).created("fight")
    guide.do("add-foes", fight, tier="boss", name="Ashen Regent")
    guide.do("add-foes", fight, role="sniper", name="Rooftop Sniper", hidden=True)
    guide.do("add-from-bestiary", fight, entry=campaign.beasts.get(name="Gloomwing").key, hidden=True)
    for name in ("Cutpurse", "Fence", "Lookout", "Smuggler"):
        guide.do("add-foes", fight, tier="elite", name=name, number=3)
    boss = next(iter(storage.load(campaign, fight).state.scene().foes))
    guide.do("disguise", fight, foe=boss, name="Old Beggar")
    guide.do("write-guide-notes", fight, seen=fingerprint(""), text="The ferryman lies")
    guide.do("start", fight, as_listed=True)
    return fight


def main():
    django.setup()
    from campaigns.models import Membership
    from tests.cast import Person

    seats = Membership.objects.filter(role="guide")
    guides = {seat.campaign.system: Person(seat.campaign, membership=seat) for seat in seats}
    easy = guides["easyplay"]
    hero, cards = veteran(easy, easy.campaign)
    fight = ambush(easy, easy.campaign, hero)
    trooper = guides["intrepid"].campaign.characters.earliest("id")
    for number in range(90):  # copied, which is quicker than ninety commands
        trooper.pk, trooper.player, trooper.key, trooper.name = (
            None,
            None,
            f"t{number}",
            f"Trooper {number:02}",
        )
        trooper.save()
    places = {
        system: {
            "id": guide.campaign.pk,
            "heroes": list(guide.campaign.characters.values_list("name", flat=True)),
            "fight": guide.campaign.encounters.filter(status="running").earliest("id").key,
        }
        for system, guide in guides.items()
    }
    print(json.dumps({"campaigns": places, "veteran": hero, "cards": cards, "ambush": fight}))


if __name__ == "__main__":
    main()
