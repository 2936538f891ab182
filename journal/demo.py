"""The sample campaign's journal and game nights."""

from datetime import UTC, datetime, time, timedelta

from django.utils import timezone

from campaigns.models import Campaign, Membership
from campaigns.play import table
from journal import nights, writing
from journal.models import Audience, Kind
from journal.readers import Reader
from journal.writing import Draft

CAMPAIGN = "The Salt Road"

REGENT = """\
The last steward of the Salt King. When the wells began to fail, she had the court sealed in the cistern \
under [[The Last Well]], and has been drinking the road dry ever since.

## What she wants

The Salt King’s Seal. With it, every well from here to the coast answers to her.

## At the table

- She never raises her voice, and offers water to everyone she means to kill.
- [[Mother Ysolde]] was her cup-bearer, and will admit it if she is shown the Seal.
- [[The Brine Wardens]] take her silver without knowing whose it is."""

RECAP = """\
We left [[Saltmarket]] with six mules and came home with four. [[Mother Ysolde]] hired us to learn why the \
wells are failing, and paid half in advance.

At the second well Bram went down the rope and came up with **the Salt King’s Seal**. Since then, someone \
has been following us.

## Loot

- 7 Minor Tags, two of them in Wren’s boot.
- The Salt King’s Seal."""

PUBLIC = (
    Draft(
        "Saltmarket",
        "The last town with sweet water, and it charges accordingly. Caravans gather here under the eye of "
        "[[The Brine Wardens]].\n\n"
        "| On the road | Days | Water |\n|---|---|---|\n| The Ford | 2 | Brackish |\n"
        "| The second well | 4 | Dry |\n| [[The Last Well]] | 7 | Nobody has come back to say |",
        Kind.PLACE,
    ),
    Draft(
        "The Last Well",
        "Seven days east of [[Saltmarket]], where the road gives out. Its rope is always wet, and its bucket "
        "always comes up full of ash.\n\nThe drovers leave a cup of water on the rim for "
        "[[The Ashen Regent|the one below]], and do not camp within sight of it.",
        Kind.PLACE,
    ),
    Draft(
        "Mother Ysolde",
        "Keeps the cistern at [[Saltmarket]]. Very old, very exact, and never seen to drink.\n\n"
        "> Count your water before your friends.",
        Kind.PERSON,
    ),
    Draft(
        "The Brine Wardens",
        "They guard the wells, and sell what is in them. Lately they have had **new boots** and no "
        "explanation.\n\nThey think well of Odile, and would like a word with Sable.",
        Kind.FACTION,
    ),
    Draft(
        "Find out why the wells are failing",
        "[[Mother Ysolde]] pays 10 Minor Tags for the answer, and 20 for a cure. Every dry well is nearer to "
        "[[The Last Well]] than the one before.",
        Kind.QUEST,
    ),
    Draft(
        "Bring the missing caravan home",
        "Nine drovers left [[Saltmarket]] a month ago. All we have is [[A note in a dry waterskin]].",
        Kind.QUEST,
    ),
    Draft(
        "House rules",
        "- A day on the road without water means no rest that night.\n- A die on the floor is rolled again.",
        Kind.ARMORY,
    ),
    Draft(
        "The Salt King",
        "He dug forty wells in forty years, and sealed each with his own ring. People still spill the first "
        "drop of any drink for him.",
        Kind.WORLD,
    ),
)
HANDOUT = Draft(
    "A note in a dry waterskin",
    "> Do not drink where the rope is wet.\n> Do not answer when it thanks you.\n>\n> *T., ninth of nine*",
    Kind.HANDOUT,
)
SIGHTING = Draft(
    "What Wren saw at the Ford",
    "One of [[The Brine Wardens]], on the far bank, counting your mules. You have told nobody yet.",
)
BUILD = Draft(
    "Wren’s next levels", "Stay far away, and hit harder from there. Ask Bram to stand in front.", Kind.BUILD
)


def populate(campaign: Campaign, guide_membership: Membership, player_membership: Membership) -> None:
    guide, player = Reader.of(guide_membership), Reader.of(player_membership)
    with table.locked(campaign):
        writing.create(guide, Draft("The Ashen Regent", REGENT, Kind.PERSON), Audience.GUIDES)
        mules = Draft("Buy mules for the road", "Six, from a man who would not meet our eyes.", Kind.QUEST)
        writing.mark_done(writing.create(guide, mules, Audience.ALL), True)
        writing.create(player, BUILD, Audience.CHOSEN)
        for draft in PUBLIC:
            writing.create(guide, draft, Audience.ALL)
        writing.create(guide, SIGHTING, Audience.CHOSEN, [player_membership])
        recap = writing.create(guide, Draft("Game night 1: the second well", RECAP, Kind.RECAP), Audience.ALL)
        for member in (guide_membership, player_membership):
            member.unread_pages.clear()
        writing.create(guide, HANDOUT, Audience.ALL)

        last = datetime.combine(timezone.now().date() - timedelta(days=2), time(19), UTC)
        campaign.nights.create(planned=last, started=last, ended=last + timedelta(hours=4), recap=recap)
        nights.plan(campaign, last + timedelta(weeks=1), "UTC", place="The usual table")
