"""Run in a server's own environment: each function is a job, whose result is printed as JSON."""

import io
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import django


def migrate():
    from guidepost.hosting import database

    database.migrate()


def demo():
    """Without the starter adventure, so that its links lead to the first sample campaign."""
    from guidepost.demo import add_samples

    add_samples()


def plain_demo():
    """With foes called "Minion 1"."""
    from rules.easyplay.fight import muster

    muster.name_for = lambda scene, tier, role: muster.kind_of(tier, role)
    demo()


def seat():
    """The cast, in a fight."""
    from django.conf import settings
    from PIL import Image

    from campaigns.pictures import uploads
    from rules.places.state import Picture
    from tests.cast import Cast

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    cast = Cast(name='Zoë’s "Ø" Road')
    fight = cast.start(map=True)
    foe = next(iter(cast.scene(fight).foes))
    cast.guide.do("correct", fight, target=foe, number="max_hp", value=999)
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    picture, _, _ = uploads.store(cast.campaign.pk, file, file.tell())
    cast.guide.do("set-picture", fight, picture=Picture(name=picture, ratio=1))
    people = {who: getattr(cast, who) for who in ("guide", "owner", "other")}
    return {
        "campaign": cast.campaign.pk,
        "fight": fight,
        "foe": foe,
        "bram": cast.bram,
        "picture": picture,
        "invite": cast.campaign.invites.create().token,
        "members": {who: person.membership.pk for who, person in people.items()},
        "sessions": {who: person.client.session.session_key for who, person in people.items()},
    }


def leave_to_the_computer():
    """Both sides of the cast's fight, at no pace at all, and too tough for it to end."""
    from django.utils import timezone

    from campaigns.models import Campaign, Membership
    from characters.models import Character
    from tests.cast import Person

    member = Membership.objects.get(role="guide")
    guide, fight = Person(member.campaign, member.user, member), member.campaign.encounters.get()
    guide.do("add-foes", fight.key, tier="boss")
    for figure in fight.combatants.exclude(hp=999):
        guide.do("correct", fight.key, target=figure.key, number="max_hp", value=999)
    Character.objects.update(player=None)
    Campaign.objects.update(computer="guide", pace=0, computer_due=timezone.now())


def dump():
    """By the ORM and today's models, and so by another road than a backup takes."""
    from django.apps import apps

    models = [
        model for model in apps.get_models(include_auto_created=True) if model._meta.app_label != "axes"
    ]
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


def look_around():
    """The status of each campaign's main pages, for each of its members."""
    from django.conf import settings

    from campaigns.models import Membership
    from tests.cast import Person

    settings.ALLOWED_HOSTS = ["testserver"]
    seen = {}
    for member in Membership.objects.all():
        campaign = member.campaign
        person = Person(campaign, member.user, member)
        pages = [(name,) for name in ("party", "loot", "history", "journal")]
        pages += [("hero", hero.key) for hero in campaign.characters.all()]
        pages += [("fight", fight.key) for fight in campaign.encounters.exclude(status="prepared")]
        seen[f"{campaign.system} {member.role}"] = sorted({person.get(*page).status_code for page in pages})
    return seen


def serve_and_keep_house_at_once():
    from guidepost import cli
    from guidepost.hosting import housekeeping

    housekeeping.FIRST_SECONDS = 0
    cli.main(["serve", "--port", "0"])


def back_up(file):
    """Lets play go on between one table and the next, which a quick backup would seldom meet."""
    from campaigns.models import Entry
    from guidepost.hosting.backups import writing
    from tests.guidepost.hosting.processes import eventually

    add_table, elsewhere = writing._add_table, ThreadPoolExecutor(1)  # with a connection of its own

    def steps():
        return elsewhere.submit(Entry.objects.count).result()

    def add_table_after_some_play(archive, name, model):
        if name in ("campaigns_entry", "campaigns_loottag", "combat_combatant"):
            before = steps()
            eventually(lambda: steps() > before + 2)
        return add_table(archive, name, model)

    writing._add_table = add_table_after_some_play
    writing.back_up(Path(file))


if __name__ == "__main__":
    job, *args = sys.argv[1:]
    os.environ["GUIDEPOST_DEMO"] = str(job.endswith("demo"))
    django.setup()
    print(json.dumps(globals()[job](*args), default=str))
