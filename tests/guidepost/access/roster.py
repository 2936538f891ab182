from tests.guidepost.access import IN

# The standing cast plays a game that has no rosters; Intrepid's tests pin one that has.
NO_ROSTERS = (404, 403, 403, 404, IN)

ACCESS = {"roster": ("campaign", NO_ROSTERS, NO_ROSTERS, {})}
