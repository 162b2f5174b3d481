"""Read-only facts: rule tables, spell lists, rules text and SQL."""
