"""A class is who: its left-out topics, its languages, and what it has met and skipped."""
