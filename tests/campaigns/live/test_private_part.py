"""A fight's page that holds the shared parts is sent only the rest, and must end up as if fetched whole."""

import re

import pytest
from django.test.html import Element, parse_html

from campaigns.play import storage
from combat import pushes
from tests.cast import Cast
from tests.rules.intrepid.cast import EventCast
from tests.rules.quickstart.squad import Squad


def tree(html):
    return parse_html(re.sub(r'name="(csrfmiddlewaretoken|key)" value="\w+"', "", html))


def walk(element):
    yield element
    for child in element.children:
        if isinstance(child, Element):
            yield from walk(child)


def select(root, selector):
    name = {"#": "id", ".": "class"}[selector[0]]
    return [each for each in walk(root) if selector[1:] in (dict(each.attributes).get(name) or "").split()]


def replace(root, attribute, by):
    for each in list(walk(root)):
        children = []
        for child in each.children:
            found = dict(child.attributes) if isinstance(child, Element) else {}
            children += by(found) if attribute in found else [child]
        each.children = children


class Browser:
    """Does with pushes and replies what static/js/live.js and page.js do."""

    def __init__(self, person, fight):
        self.person, self.fight = person, fight
        self.page = self.fetch()

    def fetch(self, **headers):
        reply = self.person.client.get(self.person.url("fight", self.fight), headers=headers)
        return select(tree(reply.content.decode()), "#page")[0]

    def hear(self):
        """Says whether anything was left out of the reply."""
        campaign, guide = self.person.campaign, self.person.membership.guides
        campaign.refresh_from_db()
        pushes._last_push.cache_clear()
        pushed = tree(pushes.draw(storage.load(campaign, self.fight), {guide})[guide]["html"])
        replace(self.page, "data-shared", lambda part: select(pushed, "#" + part["id"]))
        reply = self.fetch(x_held=f"{campaign.revision} {dict(self.page.attributes)['data-frame']}")
        partial = "data-held" in str(reply)
        replace(reply, "data-held", lambda gap: select(self.page, gap["data-held"]))
        self.page = reply
        return partial


@pytest.mark.parametrize("game", [Cast, Squad, EventCast])
def test_a_page_put_together_from_its_parts_is_the_whole_page(db, game):
    cast = game()
    fight = cast.start() if game is EventCast else cast.start(map=True)
    hero, foe = next(iter(cast.scene().heroes)), next(iter(cast.scene(fight).foes))
    guide, player = Browser(cast.guide, fight), Browser(cast.owner, fight)

    def rename():
        cast.campaign.name = "Another name"
        cast.campaign.save()

    steps = [
        (lambda: cast.guide.do("damage", fight, target=hero, amount=2), True, True),
        (lambda: cast.guide.do("damage", fight, target=foe, amount=1), True, True),
        (lambda: cast.guide.do("rename-fight", fight, name="The ford"), True, True),
        (lambda: cast.guide.do("pause", fight), True, True),
        (lambda: cast.seat("player"), True, True),
        (lambda: cast.guide.do("set-map", fight, width=21, height=17), False, False),
        (rename, False, False),
        (lambda: cast.campaign.characters.filter(key=hero).update(player=None), True, False),
        (lambda: cast.guide.do("finish", fight), False, False),
    ]
    for step, *partial in steps:
        step()
        assert [guide.hear(), player.hear()] == partial
        for each in (guide, player):
            assert str(each.page) == str(each.fetch())


def test_a_quickstart_player_refetches_only_for_the_turns_that_change_their_part(db):
    cast = Squad()
    fight = cast.start(map=True)
    cast.guide.do("add-foes", fight, kind="dust-raider", number=2)

    def look(person):
        page = Browser(person, fight).page
        return dict(page.attributes)["data-cues"], [
            str(select(page, part)) for part in ("#dock", "#map-over")
        ]

    seen, spared = [look(cast.owner), look(cast.other)], 0
    for _ in range(7):
        cast.guide.do("end-turn", fight)
        before, seen = seen, [look(cast.owner), look(cast.other)]
        for old, new in zip(before, seen, strict=True):
            assert old[0] != new[0] or old == new
            spared += old[0] == new[0]
    assert spared >= 4


def test_a_page_whose_shared_parts_are_behind_is_sent_whole(cast, fight):
    seen = cast.owner.get("fight", fight).context
    held = {"X-Held": f"{seen['campaign'].revision} {seen['frame']}"}
    url = cast.owner.url("fight", fight)
    assert b'id="log"' not in cast.owner.client.get(url, headers=held).content
    cast.guide.do("damage", target=cast.bram, amount=1)
    assert b'id="log"' in cast.owner.client.get(url, headers=held).content


def test_a_message_is_not_lost_in_a_part(cast, fight):
    cast.owner.client.post(cast.owner.url("command", "roll-dice"), {"dice": "d6"})
    browser = Browser(cast.owner, fight)
    assert select(browser.page, "#messages")
    assert not browser.hear()
    assert not select(browser.page, "#messages")
