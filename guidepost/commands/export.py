"""Write one campaign to a zip, which any Guidepost can import."""

import argparse
import sys

from guidepost.hosting import database, files, migrating
from library.archives import exporting, finding
from rules.core.refusal import Refusal


def run(args: argparse.Namespace) -> int:
    files.must_be_free(args.file, replace=args.replace)
    try:
        with database.in_use():
            migrating.open_as_it_is()
            campaign = finding.campaign_called(args.campaign)
            with files.written_whole(args.file) as file:
                exporting.export(campaign, file)
    except Refusal as refusal:
        sys.exit(refusal.reason)
    except OSError as error:
        sys.exit(f"Cannot write {args.file}: {error.strerror}.")
    print(f"Exported “{campaign}” to {args.file}. It holds the Guide’s secrets.")
    return 0
