"""A Discord bot that keeps spell points for old-school D&D."""
