"""So that every child can play: display, language, the home screen, and the statement."""
