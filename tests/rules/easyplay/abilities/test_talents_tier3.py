"""The talents of Tier 3, one by one."""

from tests.rules.easyplay.battles import BOW, Battle, foe, hero, pins


@pins("brawl-mastery")
def test_brawl_mastery_uses_a_foe_as_cover():
    b = Battle(ada=hero("brawl-mastery")).do("attack", "ada", "orc", 11, use="brawl-mastery", choice="cover")
    assert (b.next().do("attack", "orc", "ada", 2, 14).ada.hp, b.ada.force) == (23, 2)
    assert b.next().ada.effects == []


@pins("brawl-mastery", "beast")
def test_brawl_mastery_pins_only_a_beast():
    b = Battle(ada=hero("brawl-mastery"), orc=foe(tier="boss"))
    b.refuses("that way", "attack", "ada", "orc", 11, use="brawl-mastery", choice="pin").mark("orc", "beast")
    b.do("attack", "ada", "orc", 11, use="brawl-mastery", choice="pin").next()
    b.refuses("no Action", "attack", "orc", "ada", 2)
    assert b.next(2).do("attack", "orc", "ada", 2).ada.hp == 16


@pins("lethal-strike", 39)
def test_lethal_strike(either):
    b = either(
        ada=hero("lethal-strike"), orc=foe(tier="elite"), big=foe(0, 1, "boss", conditions=["unaware"])
    )
    b.refuses("sees it coming", "lethal-strike", "ada", "orc").refuses("Boss", "lethal-strike", "ada", "big")
    b.mark("ada", "concealed").do("lethal-strike", "ada", "orc")
    assert (b.orc.status, b.ada.force, b.ada.conditions) == ("down", 2, [])
    b = either(ada=hero("lethal-strike"), orc=foe(conditions=["unaware"]))
    assert b.do("lethal-strike", "ada", "orc").orc.hp == 0


@pins("unstoppable-defiance", 30)
def test_unstoppable_defiance_is_offered_only_at_0_hp():
    b = Battle(ada=hero("unstoppable-defiance", hp=5, rp=7)).hurt("ada", 2, use="unstoppable-defiance")
    assert b.ada.rp == 7
    b.hurt("ada", 3, use="unstoppable-defiance")
    assert (b.ada.hp, b.ada.rp, b.ada.conditions) == (1, 3, [])
    b.refuses("costs 4 RP", "damage", target="ada", amount=3, use="unstoppable-defiance")


@pins("crash-the-gates", "surprised")
def test_crash_the_gates(either):
    b = either(ada=hero("crash-the-gates"), orc=foe(conditions=["surprised"]), ogg=foe(1, 1), walls=[(0, 1)])
    b.do("crash-the-gates", "ada", to=(0, 1)).do("attack", "ada", "orc", 2, 11).do("attack", "ada", "ogg", 11)
    assert (b.orc.hp, b.ogg.hp, b.ada.rp) == (6, 6, 4)
    assert not (b.scene.board and b.scene.board.tiles)
    assert (b.next().orc.effects, b.ada.effects) == ([], [])


def test_crash_the_gates_needs_a_barrier():
    Battle(ada=hero("crash-the-gates")).refuses("no wall", "crash-the-gates", "ada", to=(0, 1))


@pins("perfect-aim", 26, 45)
def test_perfect_aim(either):
    b = either(ada=hero("perfect-aim", gear=BOW), orc=foe(8, 0, cover=True)).do(
        "perfect-aim", "ada", "orc", 2, 10
    )
    assert (b.orc.hp, b.ada.rp) == (2, 4)
    b.next(2).do("move" if b.ada.at else "reposition", "ada", to=(1, 0), choice="open")
    b.refuses("whole Move", "perfect-aim", "ada", "orc", 2, 10)


@pins("volatile-reaction", 46)
def test_volatile_reaction(either):
    b = either(ada=hero("volatile-reaction"), bo=hero(at=(1, 2)), orc=foe(5, 0), far=foe(6, 0))
    b.do("volatile-reaction", "ada", to=(3, 0), picked=["bo", "orc"])
    assert (b.ada.hp, b.bo.hp, b.orc.hp, b.far.hp, b.ada.rp) == (23, 15, 4, 12, 4)
    assert b.bo.conditions == b.orc.conditions == ["dazed"]


@pins(46)
def test_volatile_reaction_is_centred_within_three_paces():
    Battle(ada=hero("volatile-reaction")).refuses("out of reach", "volatile-reaction", "ada", to=(4, 0))


@pins("extreme-triage", 47)
def test_extreme_triage_leaves_a_lasting_scar(either):
    b = either(ada=hero("extreme-triage"), bo=hero(at=(0, 1), hp=0), cy=hero(at=(1, 1)), stash=3)
    b.refuses("not dying", "extreme-triage", "ada", "cy").do("extreme-triage", "ada", "bo")
    assert (b.bo.hp, b.bo.status, b.ada.rp) == (1, "up", 4)
    assert len(b.do("finish").do("rest", choice="sanctuary").bo.scars) == 1
