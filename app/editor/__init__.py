"""The admin's pages for sets, scenarios, characters, types of violence and help contacts."""
