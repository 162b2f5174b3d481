"""The rules: pure, synchronous and exact. `systems` is the way in."""
