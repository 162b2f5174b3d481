"""Seeded generators of what a careless or hostile user could send."""
