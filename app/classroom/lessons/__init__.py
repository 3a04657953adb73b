"""A lesson is one time that a plan is held: its tables, its code and its overview."""
