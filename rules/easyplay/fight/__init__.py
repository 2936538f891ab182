"""An Easy Play fight: turns, actions, attacks and movement."""
