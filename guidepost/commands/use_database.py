"""Make the database in the settings the one that the data directory belongs with."""

import argparse


def arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    from django.conf import settings

    from guidepost.hosting import database, datadir

    database.set_up()
    from guidepost.hosting import migrating, pairing

    with database.in_use(), database.exclusively(), datadir.writing(settings.DATA_DIR):
        if migrating.is_behind() and migrating.is_blank():
            migrating.drop_our_tables()
            migrating.apply_all()
        pairing.record(settings.DATA_DIR)
    print(f"The data directory belongs with {database.describe()}.")
    return 0
