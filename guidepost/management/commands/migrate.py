"""Takes the place of Django's `migrate`, so that every upgrade has the same care, whoever starts it."""

from typing import Any

from django.conf import settings

from guidepost.hosting import database, datadir, migrating, own_database
from guidepost.hosting.backups import upgrades


class Command(migrating.Migrate):
    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:  # these only look
            super().handle(*args, **options)
            return
        with database.exclusively():
            own_database.must_match()
            if migrating.is_behind() or options["migration_name"]:
                if not migrating.is_blank():
                    upgrades.back_up()
                elif not options["app_label"]:
                    migrating.drop_our_tables()  # which a first migration may have left half made
            super().handle(*args, **options)
            with datadir.writing(settings.DATA_DIR):
                own_database.record(settings.DATA_DIR)
