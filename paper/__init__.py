"""Print layouts: sheets, rosters, stat blocks and the rules, as paper."""
