"""Only a hero's player gives its consent: no command, undo, redo or edit in the admin does it for them."""

from campaigns.models import Entry
from campaigns.play.storage import Loaded
from rules.core.records import Change
from rules.core.refusal import Forbidden


def is_about(entry: Entry) -> bool:
    return bool(entry.facts) and entry.facts[0].kind == "consent"


def must_be_own(loaded: Loaded, changes: list[Change], member_id: int | None) -> None:
    """A hero with no player is the Guide's to speak for. One that is put back whole comes as it was left."""
    for change in changes:
        hero = change.id.rpartition("/")[2]
        if change.before is None or change.after is None or loaded.players.get(hero) in (None, member_id):
            continue
        if any(change.after.get(field) for field in loaded.state.system.consents):
            name = loaded.state.records[f"hero:{hero}"]["name"]
            raise Forbidden(f"Only {name}’s player can give that consent. They find it under “Consent”.")
