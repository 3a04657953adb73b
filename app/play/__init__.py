"""What both games share: taking a tap, the device's latest game, and a game's lesson."""
