"""The dice tray, for habits from Roll20, Foundry, Discord's bots and Obsidian."""

import random
from contextlib import suppress

import pytest

from rules.core.play import Play
from rules.core.refusal import Refusal
from rules.core.table import People
from rules.easyplay.wording import WORDING
from rules.quickstart.heroes.notation import dice_of
from rules.tray import rolling
from rules.tray.parser import parse
from tests.library.archives.test_tables import table
from tests.tools.reading import answer, last, ok, questions, refusal


def rolled(typed, die):
    play = Play(type("Empty", (), {"heroes": {}}), People(die), "seed")
    rolling.RollDice(dice=typed).run(play)
    return WORDING.lines(play.facts)


def told(typed, *faces):
    left = list(faces)
    events = rolled(typed, lambda sides: left.pop(0))
    assert not left
    return events[0].text


@pytest.mark.parametrize(
    ("spellings", "faces", "total"),
    [
        ("d20+5|1D20 + 5|5+d20|d20--5|ｄ２０＋５|1 d 20+5|[[1d20+5]]|[[1d20]]+5|`dice: 1d20+5`", [9], 14),
        ("/r 1d20+5|/roll d20+5|!r 1d20+5|!roll 1d20+5|roll d20+5|/r1d20+5|[[/r 1d20+5]]|/R d20+5", [9], 14),
        ("/roll dice: 1d20+5|d20+2+3|d20+2[STR]+3[PROF]|d20 + 5 [+1 sword]|[[/r d20+5]]{Attack}", [9], 14),
        ("d20+5 perception|d20+5 # 2nd try, +2 if close|d20+5#x|Perception: d20+5|d20+5 (stealth)", [9], 14),
        ("d20+5 vs AC 15|d20+5 DC15|d20+5 half-orc’s kick|d20+5 Ловкость|d20+5 🔥|d20+5 for Oss!", [9], 14),
        ("d20+5 disarm|d20+5 advice|d20+5, to hit|attack [[d20+5]] Oss|d20+5 dex|d20+5 二刀流", [9], 14),
        ("d20 kick|d20 death save|d20 reflex|d20 evade|d20 xorn|d20 rope|d20 dfence", [9], 9),
        ("d20 − 2|d20–2|d20+-2|d20-(1+1)", [9], 7),
        ("4d6d1|4d6dl1|4d6dl|4d6k3|4d6kh3|4d6 k3|4d6 d1|4d6pl1|4d6 kh 3", [2, 6, 3, 5], 14),
        ("4d6dh1|4d6kl3|4d6ph1", [2, 6, 3, 5], 10),
        ("d20+1 adv|d20adv+1|1d20+1 with advantage|adv d20+1|d20+1 stealth (adv)|2d20kh+1", [4, 17], 18),
        ("d20+1 dis|d20dis+1|1d20+1 disadvantage|d20+1 disadv stealth|2d20kl1+1|2d20+1 dis", [4, 17], 5),
        ("d20+d4 adv", [4, 17, 2], 19),
        ("1d6[fire]+2|1d6 [fire] + 2|1d6 fire + 2|[[1d6[fire]]]+2", [3], 5),
        ("2d6 slashing + 1d4 fire|2d6[slashing]+1d4[fire]", [3, 4, 2], 9),
        ("(1d6+2)*2|2*(d6+2)|(d6+2)×2|(d6+2)x2|(d6+2) x 2|d6*2+4", [3], 10),
        ("3d6x10|3d6 x 10|3d6×10 gp", [1, 2, 6], 90),
        ("2d6/2|2d6÷2|floor(2d6/2)|2d6*0.5", [3, 4], 3),
        ("ceil(2d6/2)|round(2d6/2)", [3, 4], 4),
        ("3d6!|3d6x|3d6!!|3d6x6|3d6e6|3d6!6|3d6!>6|3d6x>5|3d6x>=6", [6, 2, 6, 6, 1, 3], 24),
        ("2d6!>5|2d6x>4", [5, 4, 1], 10),
        ("3d6!kh2|3d6!d2", [6, 2, 1, 4], 10),
        ("2d6r1|2d6r|2d6rr1|2d6r=1|2d6 r1", [1, 4, 1, 2], 6),
        ("2d6ro<2|2d6ro<3|2d6ro<=2|2d6ro1ro2", [2, 4, 1], 5),
        ("4d6r1d1|4d6d1r1|4d6r1k3", [1, 4, 3, 5, 2], 12),
        ("d20min10|d20mi10", [3], 10),
        ("d20max10", [13], 10),
        ("4dF+2|4df + 2", [1, 2, 3, 1], 1),
        ("d%|d100", [77], 77),
        ("3d6 - d4 - 2|3d6-(d4+2)", [1, 1, 1, 4], -3),
    ],
    ids=lambda each: str(each)[:12],
)
def test_a_habit_rolls_as_it_is_meant(spellings, faces, total):
    for typed in spellings.split("|"):
        assert told(typed, *faces).endswith(f": {total}."), typed


@pytest.mark.parametrize(
    ("typed", "faces", "text"),
    [
        ("/r 1d20+4 Perception", [9], "Rolled 1d20+4 Perception: 13."),
        ("2d6ro<2", [3, 4], "Rolled 2d6ro<2 (rerolling 1 to 2 once): 7."),
        ("d6!/2 # Fire", [6, 1], "Rolled d6!/2 # Fire (exploding on 6, rounded down): 3."),
        ("d2!", [2] * 201, "Rolled d2! (exploding on 2, stopped after 200 more dice): 402."),
    ],
    ids=lambda each: str(each)[:12],
)
def test_the_log_has_the_label_and_says_how_the_roll_was_read(typed, faces, text):
    assert told(typed, *faces) == text


@pytest.mark.parametrize(
    ("spellings", "advice"),
    [
        ("d6²|d6 ²|²d6|d6+½|d①|d6^2|d6 x²", "not dice notation"),
        (
            "2d6fire|d20 goblin-2|d20+str|str+d20|d20+@mod|d20+|3d6!p|d6,d8",
            "not dice notation",
        ),
        ("d20[+5]|d20 [1d6]|{d20,d20}kh1|10d10 t7|d20 (+5)", "not dice notation"),
        (
            "perception|d6+1,5|/fly d20|d20 -h|d20 - luck",
            "not dice notation",
        ),
        ("d20 plus 5|4d6 drop lowest|d20 twice|8d6 half", "put # before"),
        (
            "3d6 exploding|d20 secret|d20 (keep best)",
            "put # before",
        ),
        (
            "d20 5|d20+5 d6|d20 d6|4d6 d4|6 4d6|d20 perception 5|2d6 and 1d4|d20 hit 2d6",
            "+ or −",
        ),
        ("5d10>7|d20+5 >= 15|5d10cs>7", "cannot compare"),
        ("2d6x5|1d10x10|6x 4d6|3d6x 10|d20+5 x2", "to multiply"),
        ("d6/0|d6/(2-2)|d6/d2", "Divide by"),
        ("d6!>1|d6r<7", "Every face"),
        ("d6r7|d6min9", "never shows"),
        ("2d6d8|d20d6|2d6k3", "must keep"),
        ("3d6 adv|d20+d20 adv|2d20kh1 dis", "single die"),
        ("d20 adv dis", "cancel"),
        ("(d6+2|[[d6", "Close the bracket"),
        ("5+2|/r # why|6#4d6", "at least one die"),
        ("d6*999999*999999", "a billion"),
    ],
    ids=lambda each: str(each)[:12],
)
def test_what_is_in_doubt_is_refused_with_advice(spellings, advice):
    for typed in spellings.split("|"):
        with pytest.raises(Refusal) as refused:
            parse(typed)
        assert advice in refused.value.reason, typed


def test_whatever_is_read_rolls_and_its_parts_come_to_its_total():
    rng, read = random.Random(0), 0
    pieces = [*"+-*/()!x 23", "d6", "4d6", "3d2", "dF", "r1", "ro", "d1", "kh2", "min2", " adv", "[a]", " b"]
    for _ in range(4000):
        typed = rng.choice(["d20", "4d6", "(", "-"]) + "".join(rng.choices(pieces, k=rng.randrange(5)))
        with suppress(Refusal):
            first = rolled(typed, lambda sides: rng.randint(1, sides))[0]
            assert first.text.endswith(f": {first.number.total}."), typed
            read += 1
    assert read > 500


@pytest.mark.parametrize("command", ["/gmroll", "/gr", "/gmr", "/blindroll", "/br", "/selfroll", "/w gm"])
def test_a_roll_for_the_guide_is_known_for_one(command):
    assert parse(f"{command} d20").secret
    assert parse(f"[[{command} d20]]").secret


def test_a_roll_for_the_guide_is_never_made_in_public(cast, dice):
    assert "Only a Guide" in refusal(cast.owner.send("roll-dice", dice="/gmroll d20", by=cast.bram), "dice")
    dice.extend([17, 3])
    ok(cast.guide.send("roll-dice", dice="/gmroll d20+d4 ambush"))
    assert "Rolled d20+d4 ambush: 20" in ok(cast.guide.get("history"))
    assert "d4" not in ok(cast.owner.get("history"))


def test_real_dice_are_asked_for_again_when_they_explode(cast, dice):
    cast.owner.post("preferences", own_dice="on")
    ok(cast.owner.send("roll-dice", dice="2d6!+1 fire", by=cast.bram))
    for faces in ([6, 2], [6], [3]):
        ok(answer(cast.owner, questions(cast)[cast.bram], typed="True", faces=faces))
    (event,) = last(cast).told
    assert (event.roll.faces, event.roll.typed, event.roll.total) == ([6, 2, 6, 3], True, 18)


@pytest.mark.parametrize(
    ("typed", "faces", "rows"),
    [
        ("d20+5", [9], [["9", "5", "modifier +5", "14"]]),
        ("3d6 - d4 - 2", [1, 2, 3, 4], [["6", "-6", "d4 -4 and modifier -2", "0"], ["-4", "0", "", "-4"]]),
        ("20-d6", [4], [["-4", "20", "modifier +20", "16"]]),
        ("(d6+2)*2", [3], [["3", "7", "rest of the formula +7", "10"]]),
    ],
)
def test_a_rolls_first_row_in_the_csv_has_the_total_that_the_table_saw(cast, dice, typed, faces, rows):
    dice.extend(faces)
    cast.guide.do("roll-dice", dice=typed)
    names = ("Kept", "Modifier", "Modifier’s parts", "Total")
    assert [[row[name] for name in names] for row in table(cast.owner, "export-rolls")] == rows


def test_so_has_a_roll_that_was_stored_with_its_total_only_in_words(cast):
    entry = cast.guide.do("roll-dice", dice="d20").entries[0]
    roll = {"throw": {"label": "d20"}, "faces": [9]}
    entry.events = [{"fact": "said", "kind": "tray", "text": "Rolled d20+5: 14.", "roll": roll}]
    entry.save()
    (row,) = table(cast.owner, "export-rolls")
    assert (row["Modifier"], row["Total"]) == ("5", "14")


def test_a_stat_block_takes_plain_dice_and_drops_nothing_unsaid():
    assert {str(dice_of(typed)) for typed in ("2D6 − 1", "[[2d6-1]]", "/r 2d6-1", "(2d6-1)")} == {"2d6-1"}
    for typed in ("d6²", "2d6!", "4d6d1", "2d6*2", "2d6 fire", "d20 adv", "4dF", "5-d6", "d6+d4", "2d6r1"):
        with pytest.raises(Refusal):
            dice_of(typed)
