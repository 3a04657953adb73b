"""The pages that teach the game, and sets to read through or print."""
