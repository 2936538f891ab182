"""The stash and its ledger."""
