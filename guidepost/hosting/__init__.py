"""Running a server: its data directory, database, backups and housekeeping."""
