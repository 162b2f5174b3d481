"""Puts the real `spellpoints` process through crashes, races, failures and hostile input."""
