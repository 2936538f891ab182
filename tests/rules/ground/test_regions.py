from random import Random

from rules.ground.regions import region_of, squares_of, widened


def test_a_widened_region_is_written_as_any_other_of_those_squares():
    rng = Random(0)
    for _ in range(50):
        old, new = ({(rng.randrange(6), rng.randrange(12)) for _ in range(rng.randrange(20))} for _ in "ab")
        assert widened(region_of(old), new) == region_of(old | new)
        assert squares_of(region_of(old)) == old
