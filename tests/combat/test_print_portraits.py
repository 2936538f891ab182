import re
from urllib.parse import urljoin

import pytest

from tests.library.homebrew.tools import png
from tests.tools.situations import GAMES, heroes_of


@pytest.mark.parametrize("game", GAMES)
def test_a_printed_map_has_its_tokens_portraits(db, game):
    cast = GAMES[game]()
    hero = heroes_of(cast)[0]
    cast.owner.client.post(cast.owner.url("upload-portrait", hero), {"picture": png()})
    fight = cast.prepare() if game == "intrepid" else cast.prepare(map=True)
    cast.guide.do("place", fight, target=hero, to=(0, 0))
    page = cast.guide.url("print-encounter", fight)
    (address,) = re.findall(r'<image href="(.*?)"', cast.guide.client.get(page).text)
    assert cast.guide.client.get(urljoin(page, address))["Content-Type"] == "image/webp"
