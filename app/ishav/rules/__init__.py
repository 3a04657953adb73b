"""Ishavsspelet's rulebook, pure: no I/O, clock, framework or interface text."""
