import sys
from pathlib import Path

from guidepost.replay import replay_files


def main():
    return replay_files([Path(p) for p in sys.argv[2:]])
