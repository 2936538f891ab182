"""The bestiary, saved encounters and clones, in each system alike."""

import re

import pytest

from campaigns.models import Campaign
from campaigns.play import storage
from rules.places.state import Picture
from rules.registry import SYSTEMS
from tests.cast import Cast
from tests.factories import CampaignFactory
from tests.library.homebrew.tools import latest, make, png, submit, undo
from tests.tools.forms import form_values


class Game(Cast):
    """A Guide and a player with two ready heroes, in any system."""

    def __init__(self, system):
        self.campaign = CampaignFactory(system=system)
        self.guide, self.owner = self.seat("guide"), self.seat("player")
        for _ in range(2):
            self.owner.post("ready-hero")
        self.heroes = list(self.scene().heroes)

    def encounter(self):
        """Two Wolves and a hidden one, on a painted map with a background and notes."""
        wolf = make(self, "foe", name="Wolf", max_hp=31, notes="Fears fire", upload=png())
        fight = self.guide.do("prepare", name="The Den", map=True, heroes=self.heroes).created("fight")
        for fields in ({"number": 2}, {"number": 1, "hidden": "on"}):
            assert self.guide.send("add-from-bestiary", fight=fight, entry=wolf, **fields).status_code == 200
        self.guide.do("paint", fight, brush="wall", squares=[(0, 0)])
        self.guide.do("place", fight, target=self.foe(fight, "Wolf 2"), to=(5, 0))
        self.guide.do("place", fight, target=self.heroes[0], to=(1, 5))
        self.guide.do("set-picture", fight, picture=Picture(name="a" * 32, ratio=1))
        self.campaign.encounters.update(notes="A trap by the door")
        return wolf, fight

    def layout(self, fight):
        scene = self.scene(fight)
        self.campaign.rules.validate(scene)
        foes = [(f.name, f.hp, f.at, f.hidden, f.notes, f.picture, f.status) for f in scene.foes.values()]
        return (
            scene.place.as_board(),
            scene.place.picture,
            scene.fight.notes,
            foes,
            [h.at for h in scene.fighters()],
        )

    def begin(self, fight):
        if "declare" in self.campaign.rules.commands:
            self.guide.do("declare", fight, mode="damage")
        self.guide.do("start", fight)

    def newest(self):
        return self.campaign.encounters.latest("id")


@pytest.fixture(params=SYSTEMS)
def game(request, db):
    return Game(request.param)


def test_a_foe_is_a_copy_of_its_entry_so_no_edit_reaches_a_fight(game):
    wolf, fight = game.encounter()
    game.begin(fight)
    before = game.layout(fight)
    assert [(name, hp) for name, hp, *_ in before[3]] == [("Wolf 1", 31), ("Wolf 2", 31), ("Wolf", 31)]
    assert submit(game, "foe", wolf, name="Pup", max_hp=2).status_code == 302
    game.guide.send("delete-homebrew", kind="foe", entry=wolf)
    assert (game.layout(fight), game.campaign.beasts.count()) == (before, 0)
    assert game.owner.get("portrait", fight, before[3][0][5]).status_code == 200


def test_a_template_and_a_clone_keep_the_layout_and_start_unhurt(game):
    _, fight = game.encounter()
    layout = game.layout(fight)
    game.begin(fight)
    game.guide.do("damage", fight, target=game.foe(fight, "Wolf 1"), amount=99)
    assert game.guide.send("save-as-template", fight=fight, name="Den").status_code == 200
    assert game.guide.send("save-as-template", fight=fight, name="den").status_code == 422
    assert game.guide.send("save-as-template", fight=fight, name="den", replace="on").status_code == 200
    saved, hurt = game.campaign.saved_encounters.get(), game.layout(fight)

    game.guide.send("prepare-saved", entry=saved.key, heroes=game.heroes)
    assert (game.newest().name, game.newest().status, game.layout(game.newest().key)) == (
        "den",
        "prepared",
        layout,
    )
    game.guide.post("clone-fight", fight)
    assert (game.newest().name, game.layout(game.newest().key)) == ("The Den (copy)", layout)
    assert latest(game).secret
    assert game.owner.get("fight", game.newest().key).status_code == 404
    undo(game)
    assert (game.campaign.encounters.count(), game.layout(fight)) == (2, hurt)


def test_a_saved_encounter_is_copied_and_renamed_and_seats_new_heroes(game):
    _, fight = game.encounter()
    saved = game.guide.do("save-as-template", fight, name="Den").created("saved")
    shown = form_values(game.guide.get("new-homebrew", "encounter", like=saved), "editor")
    copy = make(game, "encounter", **shown | {"notes": "No trap"})
    for _ in range(2):
        game.owner.post("ready-hero")
    heroes = list(game.scene().heroes)[1:]
    made = game.guide.do("prepare-saved", entry=copy, heroes=heroes).created("fight")
    (board, _, notes, foes, squares), original = game.layout(made), game.layout(fight)
    assert (board, notes, foes, squares[:2]) == (
        original[0],
        "No trap",
        original[3],
        [original[4][1], (1, 5)],
    )
    assert squares[2]


def test_a_foe_is_saved_from_a_fight_under_its_true_name(game):
    wolf, fight = game.encounter()
    entry = Campaign.objects.get(pk=game.campaign.pk).beasts.values("name", "notes", "picture", "state").get()
    foe = game.foe(fight, "Wolf 2")
    game.guide.do("disguise", fight, foe=foe, name="Dog")
    assert game.guide.send("save-to-bestiary", fight=fight, foe=foe).status_code == 422
    game.guide.do("delete-homebrew", kind="foe", entry=wolf)
    game.guide.send("save-to-bestiary", fight=fight, foe=foe)
    assert game.campaign.beasts.values(*entry).get() == entry


def test_every_page_opens_and_only_the_guide_reads_the_bestiary(game):
    wolf, fight = game.encounter()
    game.guide.do("save-as-template", fight, name="Den")
    for kind in game.campaign.rules.workshop.kinds.values():
        for start in ("", *list(kind.starts())[:1]):
            status = game.guide.get("new-homebrew", kind.key(), start=start).status_code
            assert status == (200 if kind.from_scratch else 404)
    for page in (["homebrew"], ["edit-homebrew", "foe", wolf], ["reference"]):
        assert re.search(r"\bWolf\b", game.guide.get(*page).text)
        assert not re.search(r"\bWolf\b", game.owner.get(*page).text)  # and not inside a random token
    assert submit(game, "foe", name="Imp", max_hp=-1).context["form"].has_error("max_hp")


def test_no_player_gives_a_homebrew_command(game):
    fight = game.guide.do("prepare", heroes=game.heroes).created("fight")
    commands = game.campaign.rules.commands.items()
    own = {name: kind for name, kind in commands if "homebrew" in kind.__module__}
    assert {"save-design", "delete-homebrew", "add-from-bestiary", "clone"} <= set(own)
    for name, kind in own.items():
        assert game.owner.send(name).status_code == (403 if kind.title else 404), name
    assert storage.load(game.campaign, fight).unseen


def test_a_quickstart_stat_block_keeps_and_edits_its_attacks(db):
    game = Game("quickstart")
    shown = form_values(game.guide.get("new-homebrew", "foe", start="dust-raider"), "editor")
    entry = make(game, "foe", **shown | {"name": "Reaver"})
    open_form = form_values(game.guide.get("edit-homebrew", "foe", entry), "editor")
    attack = {"target": entry, "attack": "machete", "name": "Cleaver"}
    assert list(game.guide.send("edit-own-attack", **attack, damage="2d").json()["errors"]) == ["damage"]
    game.guide.send("edit-own-attack", **attack, damage="2D6 + 1")
    game.guide.send("remove-own-attack", target=entry, attack="sawn-off")
    game.guide.send("edit-own-attack", target=entry, name="Kick", damage="d4")
    assert submit(game, "foe", entry, **open_form | {"armor": 4}).status_code == 302
    fight = game.guide.do("prepare", heroes=game.heroes).created("fight")
    game.guide.send("add-foes", fight=fight, kind=entry, number=1)
    (foe,) = game.scene(fight).foes.values()
    assert (foe.hp, foe.armor) == (24, 4)
    assert [(each.name, each.damage) for each in foe.weapons] == [("Cleaver", "2d6+1"), ("Kick", "d4")]


def test_quickstart_gear_is_given_to_a_hero_and_outlasts_its_entry(db):
    game = Game("quickstart")
    refused = submit(game, "weapon", name="Arc Whip", damage="d")
    assert list(refused.context["form"].errors) == ["damage"]
    whip = make(game, "weapon", name="Arc Whip", damage="2d4", exploit=6, traits=["swift", "light"])
    mail = make(game, "armor", name="Mail", rating=3)
    for kind, entry in (("weapon", whip), ("armor", mail)):
        game.guide.send("give-homebrew", entry=entry, hero=game.heroes[0])
        game.guide.send("delete-homebrew", kind=kind, entry=entry)
    hero = game.hero(game.heroes[0])
    weapon = hero.weapons[-1]
    assert (weapon.damage, weapon.exploit, weapon.traits) == ("2d4", 6, ["light", "swift"])
    assert hero.miscellaneous == {"armor": 3}
    assert "Arc Whip" in game.owner.get("hero", hero.id).text


def test_homebrew_is_printed_as_the_books_is(cast):
    jab, pike = make(cast, "talent", name="Jab", damage=2), make(cast, "weapon", name="Pike")
    cast.guide.do("correct-talents", hero=cast.bram, talents=[jab])
    cast.guide.do("give-homebrew", entry=pike, to=cast.bram)
    fight = cast.prepare()
    cast.guide.do("add-from-bestiary", fight, entry=make(cast, "foe", name="Wolf", max_hp=31))
    for page in (["print-hero", cast.bram], ["print-party"]):
        assert all(word in cast.owner.get(*page).text for word in ("Jab", "Pike"))
    assert "Wolf" in cast.guide.get("print-encounter", fight).text


def test_the_guides_table_has_the_notes_and_the_tools(game):
    _, fight = game.encounter()
    page = game.guide.get("fight", fight, by=game.foe(fight, "Wolf 1")).text
    assert [page.count(words) for words in ("Fears fire", "Save as a template…")] == [1, 1]


@pytest.mark.parametrize("game", ["easyplay"], indirect=True)  # the others have no tags until some are given
def test_the_loot_page_speaks_the_campaigns_own_genre(game):
    make(game, "genre", name="Weird West", major_tags="Ghost Rock")
    assert "Ghost Rock" in game.owner.get("loot").text
