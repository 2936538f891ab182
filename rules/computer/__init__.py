"""The computer at the table: as the Guide, for the foes, or as a companion."""
