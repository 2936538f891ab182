def test_damage_is_taken_from_the_stored_hp(cast):
    assert cast.owner.send("damage", target=cast.bram, amount=4).status_code == 200
    assert cast.hero(cast.bram).hp == 19
