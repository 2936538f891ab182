import copy

from rules.core.facts import Affected, Attacked, Moved
from rules.core.play import Play
from rules.core.scene import Fight, Foe, Hero, Scene
from rules.core.telling import all_named, named
from rules.ground.regions import squares_of
from rules.places.state import Place
from rules.sight.witnessing import look_round, veil


def in_the_dark():
    """Ada sees as far as 4,0."""
    foes = {key: Foe(id=key, name=key, hp=1, at=(x, 0)) for key, x in (("near", 2), ("far", 9))}
    scene = Scene(
        options=None,
        world=None,
        heroes={"ada": Hero(id="ada", name="Ada", hp=1, at=(0, 0))},
        party=["ada"],
        foes=foes,
        fight=Fight(id="f", name="Fight", status="running"),
        place=Place(id="p", name="Tunnel", size=(20, 1), fog=True, dark=True),
    )
    return Play(scene, None, ""), copy.deepcopy(scene), scene.heroes["ada"], *foes.values()


def move(play, figure, to):
    step = 1 if to > figure.at[0] else -1
    *via, figure.at = ((x, 0) for x in range(figure.at[0] + step, to + step, step))
    play.tell(Moved(to=figure.at, via=tuple(via), steps=len(via) + 1), figure)


def public(play, before):
    veil(play, before)
    return [fact for fact in play.facts if not fact.secret]


def test_a_foe_s_route_shows_from_where_it_comes_into_sight():
    play, before, _, _, far = in_the_dark()
    move(play, far, 3)
    assert public(play, before) == [Moved(to=(3, 0), via=((4, 0),), steps=2, who=named(far))]


def test_of_a_group_only_those_in_sight_are_named():
    play, before, _, near, far = in_the_dark()
    play.tell(Affected("Prone", group=all_named([far, near])), far)
    assert public(play, before) == [Affected("Prone", group=(named(near),), who=named(near))]
    assert [fact.group for fact in play.facts if fact.secret] == [(named(far),)]


def test_a_hero_learns_who_strikes_from_the_dark_but_not_whom_they_hit_there():
    play, before, ada, _, far = in_the_dark()
    play.tell(Attacked(), far, ada)
    play.tell(Attacked(), ada, far)
    assert [fact.who for fact in public(play, before)] == [named(far)]


def test_a_hero_who_runs_past_learns_the_ground_on_the_way():
    play, before, ada, _, _ = in_the_dark()
    move(play, ada, 14)
    look_round(play, before)
    assert squares_of(play.scene.place.known) == {(x, 0) for x in range(19)}
