"""What admins keep: scenario sets, characters, types of violence and help contacts."""
