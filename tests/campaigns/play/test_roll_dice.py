import pytest

from tests.cast import Person
from tests.library.archives.tools import exported, imported
from tests.tools.reading import answer, configure, last, ok, questions, refusal, stored, strike


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [("d20 + -2", [9], 7), ("D12", [12], 12), ("2d20kh1+3", [4, 17], 20), ("d20 − 2", [9], 7)],
)
def test_the_tray_takes_common_notation_and_all_see_the_same_roll(cast, dice, notation, faces, total):
    dice.extend(faces)
    told = f"Bram rolls {notation}: {total}."
    assert told in ok(cast.owner.send("roll-dice", dice=notation, by=cast.bram))
    assert told in ok(cast.other.get("history"))
    assert last(cast).told[0].roll.faces == faces


@pytest.mark.parametrize(
    ("notation", "reason"),
    [("1d0", "sides, not 0"), ("d20+", "not dice notation"), ("99999d6", "1 to 50 dice")],
)
def test_bad_notation_gets_a_plain_error_before_any_roll(cast, dice, notation, reason):
    assert reason in refusal(cast.owner.send("roll-dice", dice=notation), "dice")


def test_only_the_guide_rolls_in_secret(cast, dice):
    assert refusal(cast.owner.send("roll-dice", dice="d20", secret="on"), status=403)
    dice.append(77)
    ok(cast.guide.send("roll-dice", dice="d100", secret="on"))
    assert "Rolled d100: 77" in ok(cast.guide.get("history"))
    assert "Rolled" not in ok(cast.owner.get("history"))


def test_an_open_roll_from_a_prepared_encounters_page_is_open(cast, dice):
    fight = cast.prepare()
    dice.extend([7, 20])
    ok(cast.guide.send("roll-dice", fight=fight, dice="d20"))
    ok(cast.guide.send("call-check", fight=fight, heroes=[cast.bram]))
    assert "Bram passes" in ok(answer(cast.owner, questions(cast)[cast.bram]))
    assert "Rolled d20: 7" in ok(cast.owner.get("history"))


@pytest.fixture
def real_dice(cast, dice):
    """Everyone rolls their own, and a roll by the server is an error."""
    for person in (cast.guide, cast.owner, cast.other):
        person.post("preferences", own_dice="on")


def type_in(person, row, *faces):
    return answer(person, row, typed="True", faces=faces)


def test_every_roll_of_an_evening_can_be_typed_and_is_marked(cast, real_dice):
    def settle(face):
        while open_ones := questions(cast):
            who, row = open_ones.popitem()
            person = {cast.bram: cast.owner, cast.wren: cast.other, None: cast.guide}[who]
            question = row.value().question
            ok(
                answer(person, row)
                if question.options
                else type_in(person, row, *[face] * question.throw.dice)
            )

    fight = cast.prepare()
    minion = cast.foe(fight, "Minion 1")
    for person, command, fields, face in [
        (cast.owner, "roll-dice", {"dice": "2d6+d4", "by": cast.bram}, 3),
        (cast.guide, "call-check", {"heroes": [cast.wren]}, 2),
        (cast.guide, "start", {"fight": fight}, 15),
        (cast.owner, "act", {"by": cast.bram, "ability": "attack", "target": minion}, 2),
        (cast.guide, "next-phase", {"fight": fight}, 0),
        (cast.guide, "act", {"by": minion, "ability": "strike", "target": cast.wren}, 2),
        (cast.guide, "morale", {"fight": fight}, 20),
        (cast.guide, "finish", {"fight": fight, "enhancers": 1}, 5),
    ]:
        ok(person.send(command, **fields))
        settle(face)
    rolls = [event.roll for entry in cast.campaign.entries.all() for event in entry.told if event.roll]
    assert {roll.throw.label for roll in rolls} == {
        *("2d6", "d4", "Might check", "Failing forward", "Initiative target", "Initiative"),
        *("Attack", "Evasion", "Morale", "Consumable table"),
    }
    assert all(roll.typed for roll in rolls)
    assert ok(cast.other.get("history")).count("Typed") == len(rolls)


@pytest.mark.parametrize(
    ("faces", "reason"),
    [([21, 4], "1 to 20, not 21"), ([0, 4], "not 0"), ([4], "needs 2 d20"), (["four", 4], "Type the number")],
)
def test_an_impossible_face_is_refused_and_nothing_is_spent(cast, real_dice, faces, reason):
    before = stored(cast)
    ok(cast.owner.send("act", by=cast.bram, ability="check", choice="might", use="overpower"))
    row = questions(cast)[cast.bram]
    assert reason in refusal(type_in(cast.owner, row, *faces), "faces")
    assert stored(cast) == before
    assert "Bram passes" in ok(type_in(cast.owner, row, 20, 4))
    assert cast.hero(cast.bram).force == 5


def test_someone_with_real_dice_can_still_let_the_server_roll(cast, real_dice, dice):
    cast.owner.send("roll-dice", dice="d20", by=cast.bram)
    dice.append(6)
    assert "Typed" not in ok(answer(cast.owner, questions(cast)[cast.bram]))
    assert last(cast).told[0].roll.faces == [6]


def test_the_guide_forbids_typed_dice_even_for_an_open_question(cast, real_dice, dice):
    cast.owner.send("roll-dice", dice="d20", by=cast.bram)
    configure(cast, typed_dice=False)
    assert "the server rolls" in refusal(type_in(cast.owner, questions(cast)[cast.bram], 20), "faces")
    dice.extend([6, 6])
    assert "Wren rolls d20: 6" in ok(cast.other.send("roll-dice", dice="d20", by=cast.wren))


def test_an_automatic_evasion_still_asks_for_the_real_die(cast, fight, dice):
    cast.owner.post("preferences", own_dice="on", routine="plain")
    cast.guide.do("next-phase", fight)
    strike(cast, fight, "Standard 1", cast.bram)
    assert "Bram evades" in ok(type_in(cast.owner, questions(cast)[cast.bram], 20))


def roll_from_the_tray(person):
    shown = {field.name: field.value() or "" for field in person.get("command", "roll-dice").context["form"]}
    return person.send("roll-dice", **shown)


def test_the_guide_is_not_asked_to_roll_for_a_player_with_no_hero(cast, real_dice, dice):
    dice.append(6)
    assert "Rolled d20: 6" in ok(roll_from_the_tray(cast.seat("player")))


def test_a_player_with_no_hero_types_their_own_roll(cast, dice):
    onlooker, another = cast.seat("player"), cast.seat("player")
    onlooker.post("preferences", own_dice="on")
    ok(roll_from_the_tray(onlooker))
    cast.guide.do("damage", target=cast.bram, amount=1)  # which runs the waiting roll again
    ((who, row),) = questions(cast).items()
    assert "type the bare number" in ok(onlooker.get("party"))
    assert "type the bare number" not in ok(another.get("party"))
    assert "1 question with the players" in ok(cast.guide.get("party"))
    assert refusal(type_in(another, row, 20), status=403)
    assert refusal(another.send("roll-dice", dice="d20", person=who), status=403)
    assert "Rolled d20: 17. 17 Typed" in ok(type_in(onlooker, row, 17))


def test_their_roll_is_still_theirs_in_an_imported_copy(cast):
    onlooker = cast.seat("player")
    onlooker.post("preferences", own_dice="on")
    ok(roll_from_the_tray(onlooker))
    copy = imported(exported(cast.campaign))
    players = [Person(copy, seat.user, seat) for seat in copy.memberships.filter(role="player")]
    asked = [each.membership.own_dice for each in players if "type the bare number" in ok(each.get("party"))]
    assert asked == [True]
