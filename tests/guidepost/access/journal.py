import io
from datetime import timedelta

from django.utils import timezone
from PIL import Image

from campaigns.pictures import uploads
from journal import nights, writing
from journal.models import Picture
from journal.readers import Reader
from tests.guidepost.access import GUIDE, GUIDE_DOES, IN, MEMBERS, MEMBERS_DO, OWNER_DOES, WRONG_METHOD

CHOSEN = (200, 200, 404, 404, IN)
CHOSEN_DO = (302, 302, 404, 404, IN)
PAGE = {"title": "The Old Mill", "kind": "place", "audience": "all"}

ACCESS = {
    "journal": ("campaign", MEMBERS, MEMBERS, {}),
    "new-page": ("campaign", MEMBERS, MEMBERS_DO, PAGE),
    "journal-news": ("campaign", MEMBERS, MEMBERS, {}),
    "deleted-pages": ("campaign", MEMBERS_DO, MEMBERS_DO, {}),
    "download-journal": ("campaign", MEMBERS, MEMBERS, {}),
    "journal-page": ("campaign chosen_page", CHOSEN, CHOSEN, {}),
    "edit-page": ("campaign chosen_page", CHOSEN, CHOSEN_DO, PAGE),
    "show-page": ("campaign owners_page", WRONG_METHOD, OWNER_DOES, {"audience": "guides"}),
    "finish-quest": ("campaign chosen_page", WRONG_METHOD, CHOSEN_DO, {"done": "1"}),
    "delete-page": ("campaign owners_page", WRONG_METHOD, OWNER_DOES, {}),
    "restore-page": ("campaign deleted_page", WRONG_METHOD, CHOSEN_DO, {}),
    "page-versions": ("campaign chosen_page", CHOSEN, CHOSEN, {}),
    "page-version": ("campaign chosen_page version", CHOSEN, CHOSEN, {}),
    "restore-version": ("campaign chosen_page version", WRONG_METHOD, CHOSEN_DO, {}),
    "page-picture": ("campaign chosen_page page_picture", CHOSEN, CHOSEN, {}),
    "journal-contents": ("campaign", MEMBERS, MEMBERS, {}),
    "move-page": ("campaign", WRONG_METHOD, GUIDE_DOES, {"chapter": "One"}),
    "run-page": ("campaign chosen_page", WRONG_METHOD, (422, 422, 404, 404, IN), {}),  # with no such button
    "run-words": ("campaign", (404, 403, 403, 404, IN), (422, 403, 403, 404, IN), {}),
    "nights": ("campaign", MEMBERS, MEMBERS, {}),
    "plan-night": (
        "campaign",
        GUIDE,
        GUIDE_DOES,
        {"date": "{day}", "time": "19:00", "zone": "UTC", "hours": "4"},
    ),
    "start-night": ("campaign", WRONG_METHOD, GUIDE_DOES, {}),
    "catch-up-night": ("campaign", WRONG_METHOD, GUIDE_DOES, {}),
    "night-calendar": ("campaign next_night", MEMBERS, MEMBERS, {}),
    "call-off-night": ("campaign next_night", WRONG_METHOD, GUIDE_DOES, {}),
    "take-back-night": ("campaign tonight", WRONG_METHOD, GUIDE_DOES, {}),
    "end-night": ("campaign tonight", WRONG_METHOD, GUIDE_DOES, {}),
    "resume-night": ("campaign tonight", WRONG_METHOD, GUIDE_DOES, {}),
    "draft-recap": ("campaign past_night", WRONG_METHOD, GUIDE_DOES, {}),
}


def parts(cast, scene):
    campaign, now = cast.campaign, timezone.now()
    guide, owner = Reader.of(cast.guide.membership), Reader.of(cast.owner.membership)
    file = io.BytesIO()
    Image.new("RGB", (4, 4)).save(file, "PNG")
    name, width, height = uploads.store(campaign.pk, file, file.tell())
    draft = writing.Draft(
        "A debt", f"![](picture:{name})", "quest", [Picture(name=name, width=width, height=height)]
    )
    chosen = writing.create(guide, draft, "chosen", [cast.owner.membership])
    deleted = writing.create(owner, writing.Draft("Scraps"), "all")
    writing.delete(deleted)
    return {
        "chosen_page": chosen.key,
        "version": chosen.versions.get().key,
        "page_picture": name,
        "owners_page": writing.create(owner, writing.Draft("Diary"), "all").key,
        "deleted_page": deleted.key,
        "past_night": campaign.nights.create(
            started=now - timedelta(days=7), ended=now - timedelta(days=6)
        ).key,
        "tonight": nights.start(campaign).key,
        "next_night": nights.plan(campaign, now + timedelta(days=7), "UTC").key,
        "day": f"{now + timedelta(days=8):%Y-%m-%d}",
    }
