"""Runs forecasts in worker processes, for the Guide's page and the command line."""
