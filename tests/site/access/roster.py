from tests.site.access import IN

# The standing cast plays a game that has no rosters; tests/intrepid/test_roster_page.py pins one that has.
NO_ROSTERS = (404, 403, 403, 404, IN)

ACCESS = {"roster": ("campaign", NO_ROSTERS, NO_ROSTERS, {})}
