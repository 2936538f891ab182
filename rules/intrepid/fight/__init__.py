"""An Intrepid fight: its terms, rounds, attacks and movement."""
