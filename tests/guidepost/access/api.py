from api.models import Token
from journal.models import JournalPage
from tests.guidepost.access import EVERYONE, IN, WRONG_METHOD

# These people have only their browsers' sign-ins. tests/api/ pins what their tokens can do.
READ = (200, 200, 200, 404, 401)
NEEDS_A_TOKEN = (401, 401, 401, 401, 401)


def parts(cast, scene):
    page = JournalPage.objects.create(campaign=cast.campaign, title="Open to all", audience="all")
    return {"api_token": Token.objects.create(user=cast.guide.user, name="Bot").pk, "api_page": page.key}


ACCESS = {
    "api-tokens": ("", (200, 200, 200, 200, IN), (200, 200, 200, 200, IN), {"name": "Overlay"}),
    "revoke-api-token": ("api_token", WRONG_METHOD, (302, 302, 302, 302, IN), {}),
    "api-schema": ("", EVERYONE, WRONG_METHOD, {}),
    "api-campaigns": ("", (200, 200, 200, 200, 401), WRONG_METHOD, {}),
    **{
        f"api-{name}": ("campaign", READ, WRONG_METHOD, {})
        for name in ("campaign", "party", "table", "loot", "journal", "facts")
    },
    "api-hero": ("campaign bram", READ, WRONG_METHOD, {}),
    "api-page": ("campaign api_page", READ, WRONG_METHOD, {}),
    "api-command": ("campaign command", READ, WRONG_METHOD, {}),
    "api-commands": ("campaign", READ, NEEDS_A_TOKEN, {}),
    "api-chat": ("campaign", READ, NEEDS_A_TOKEN, {}),
    **{
        f"api-{name}": ("campaign waiting", WRONG_METHOD, NEEDS_A_TOKEN, {})
        for name in ("answer", "close", "undo", "redo", "exit", "buy", "correct-line", "delete-line")
    },
}
