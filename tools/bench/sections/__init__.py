"""The measurements. Each section can be run by itself."""
