"""Stages a campaign by the function and JSON arguments that are named. Prints how to reach it."""

import json
import secrets
import sys

import django
from django.conf import settings
from django.db import transaction
from msgspec.structs import asdict

LONG = "Wolfeschlegelsteinhausenbergerdorffvoral"


def way_in(cast, **more):
    cast.campaign.screen_token = secrets.token_hex(16)
    cast.campaign.save(update_fields=["screen_token"])
    people = {"guide": cast.guide, "player": cast.owner}
    cookies = {who: person.client.cookies[settings.SESSION_COOKIE_NAME] for who, person in people.items()}
    return more | {
        "home": cast.campaign.get_absolute_url(),
        "screen": f"/screen/{cast.campaign.screen_token}/",
        "cookies": {who: {"name": each.key, "value": each.value} for who, each in cookies.items()},
    }


def start_chase(cast):
    cast.guide.do("set-vehicle", name="The cart", occupants=[cast.bram], driver=cast.bram)
    cast.guide.do("start-chase", vehicle=cast.scene().world.vehicles[-1].id, quarry="the courier")


def crowd(game, heroes, foes, mapped):
    from tests.tools import situations

    cast = situations.GAMES[game]()
    if game == "intrepid":
        fight = cast.prepare()
        cast.crowd(fight, heroes - 2)
    else:
        for _ in range(heroes - 2):
            ready = cast.campaign.rules.ready_hero(cast.scene(), lambda sides: 1)
            cast.guide.do(ready.key(), **asdict(ready))
        fight = cast.prepare(heroes=situations.heroes_of(cast), map=mapped)
    if mapped and foes > 20:
        cast.guide.do("set-map", fight, width=20, height=20)
    situations.add_foes(cast, fight, foes - len(cast.scene(fight).foes))
    cast.guide.do("start", fight)
    if game == "easyplay":
        start_chase(cast)
    return way_in(cast)


def long_names(game):
    from tests.tools import situations

    cast = situations.GAMES[game]()
    for hero, name in zip(situations.heroes_of(cast), (LONG, LONG[::-1]), strict=True):
        situations.rename(cast, hero, name)
    fight = situations.fighting(cast)
    first, second = situations.heroes_of(cast)
    situations.fell(cast, second)
    cast.guide.do("give-minor-tags", source=first, to=second)
    if game == "easyplay":
        start_chase(cast)
    if game != "intrepid":
        cast.guide.do("call-check", heroes=[first])
    return way_in(cast, fight=fight, hero=first)


def between_fights():
    from tests.cast import Cast

    cast = Cast()
    start_chase(cast)
    cast.guide.do("damage", target=cast.bram, amount=10)
    return way_in(cast, hero=cast.bram)


def main(job, *args):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # quick, and never checked
    django.setup()
    from campaigns.models import User
    from tests.factories import UserFactory

    with transaction.atomic():
        UserFactory.reset_sequence(User.objects.count())
        print(json.dumps(globals()[job](*map(json.loads, args))))


if __name__ == "__main__":
    main(*sys.argv[1:])
