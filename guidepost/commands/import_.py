"""Add a campaign from its zip, or a hero from its JSON file."""

import argparse
import sys
from typing import IO

from django.conf import settings
from django.urls import reverse

from campaigns.members.seats import Seat
from campaigns.models import User
from guidepost.hosting import database, migrating
from library.archives import finding, heroes, importing
from rules.core.refusal import Refusal, require


def _hero(file: IO[bytes], args: argparse.Namespace) -> list[str]:
    hero = heroes.read(file.read(heroes.MAX_BYTES + 1), str(args.file))
    campaign = finding.campaign_called(args.into)
    if (guide := campaign.memberships.filter(role="guide").first()) is None:
        raise Refusal(f"{campaign} has no Guide. An admin can appoint one.")
    name = campaign.characters.get(key=heroes.adopt(Seat(guide), hero)).name
    return [f"{name} is in “{campaign}”, for a player to claim."]


def _campaign(file: IO[bytes], args: argparse.Namespace) -> list[str]:
    guide = User.objects.filter(username=args.guide, is_guest=False, is_active=True).first()
    require(guide or args.guide is None, f"No account has the username “{args.guide}”.")
    require(args.file.suffix.lower() != ".json", "A campaign is a zip. For a hero, add --into CAMPAIGN.")
    campaign = importing.import_campaign(file, guide, lambda note: print(note, file=sys.stderr))
    guided = f", guided by {guide.username}" if guide else ""
    origin = settings.PUBLIC_URL or f"http://127.0.0.1:{args.port}"
    return [f"Imported “{campaign}” as campaign {campaign.pk}{guided}."] + [
        f"{seat.get_role_display()} {seat}: {origin}{reverse('claim-seat', args=[seat.claim_token])}"
        for seat in campaign.memberships.exclude(claim_token="").order_by("id")
    ]


def run(args: argparse.Namespace) -> int:
    try:
        with args.file.open("rb") as file, database.in_use():
            migrating.open_as_it_is()
            lines = (_hero if args.into else _campaign)(file, args)
    except Refusal as refusal:
        sys.exit(f"{refusal.reason} Nothing was imported.")
    except OSError as error:
        sys.exit(f"Cannot import {args.file}: {error.strerror}.")
    print("\n".join(lines))
    return 0
