from collections import Counter

import pytest

from rules.core.genres import GENRES
from rules.tray.oracle import CHANCES, answer_to
from rules.tray.twists import TWISTS
from tests.tools.reading import ok, refusal


@pytest.mark.parametrize("chance", CHANCES.values())
def test_a_yes_comes_as_often_as_the_odds_say_and_all_six_answers_can(chance):
    answers = Counter(answer_to(face, chance) for face in range(1, 101))
    assert sum(times for answer, times in answers.items() if answer.startswith("Yes")) == chance
    assert len(answers) == 6


def test_every_genre_has_its_own_twists():
    assert len({twist for genre in GENRES for twist in TWISTS[genre]}) == 12 * len(GENRES)


def test_the_table_sees_the_question_as_text_with_its_dice_and_its_twist(cast):
    ok(cast.owner.send("ask-oracle", question="Is <b>{who}</b> in?", odds="likely", by=cast.bram))
    answer, twist = cast.campaign.entries.latest("id").facts
    page = cast.other.get("history").content.decode()
    assert f"at 75%: “Is &lt;b&gt;{{who}}&lt;/b&gt; in?” {answer_to(answer.roll.total, 75)}" in page
    assert TWISTS["fantasy"][twist.roll.total - 1] in page


def test_it_needs_a_question_and_is_asked_in_nobody_elses_name(cast):
    assert refusal(cast.owner.send("ask-oracle", question=" ", odds="even"), "question")
    assert refusal(cast.owner.send("ask-oracle", question="Is it?", odds="even", by=cast.wren), status=403)
