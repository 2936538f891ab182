"""Whatever secret changes, a channel hears nothing of it."""

import random
from contextlib import suppress

import pytest

from rules.core.refusal import Refusal
from tests.campaigns.live.test_random_secrets import FOES, Game
from tests.campaigns.outbox.conftest import connect


@pytest.mark.parametrize("kind", list(FOES))
@pytest.mark.parametrize("seed", [0, 6])
def test_no_secret_change_is_posted(db, seeded, kind, seed):
    game = Game(kind, random.Random(seed))
    campaign, guide, made = game.cast.campaign, game.cast.guide, 0
    attack = "attack" if "attack" in campaign.rules.commands else "act"
    connect(campaign)

    def posted():
        campaign.posts.update(state="sent")
        return list(campaign.posts.order_by("id").values_list("text", flat=True))

    def roll_in_an_unseen_encounter():
        unseen = guide.do("prepare", name=game.word(), heroes=[game.hero]).created("fight")
        guide.do("add-foes", unseen, name=game.word(), **FOES[kind])
        guide.do("roll-dice", unseen, dice="d6", secret=True)

    changes = game.rng.sample(every := [*game.secrets(), roll_in_an_unseen_encounter], len(every))
    for change in changes:
        with suppress(Refusal):
            game.play_in_the_open()
        with suppress(Refusal):  # at a foe whose true name is a secret
            game.do(attack, by=game.hero, target=game.disguised, ability="attack")
        before = posted()
        with suppress(Refusal):
            change()
            made += 1
        assert posted() == before, campaign.entries.latest("id").command
    assert made > len(changes) // 2
    game.do("roll-dice", dice="d20")
    assert posted() != before
    assert [text for text in posted() if any(word in text for word in ("Secret", "Dragon", "Lich"))] == []
