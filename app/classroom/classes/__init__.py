"""A school class: its left-out topics, its languages, and what it has met and skipped."""
