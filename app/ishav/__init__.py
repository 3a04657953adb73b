"""Ishavsspelet, a card and dice game for two to four players who share one tablet."""
