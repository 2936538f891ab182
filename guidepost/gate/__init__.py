"""Who gets in, and how often they may try: sign-up, password resets and throttles."""
