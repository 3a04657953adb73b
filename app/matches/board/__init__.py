"""The board: its deck, its screen and its printed box."""
