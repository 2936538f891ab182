#!/usr/bin/env python
"""The same as the `guidepost` command."""

import sys

from guidepost.cli import main

if __name__ == "__main__":
    sys.exit(main())
