"""Statistics for admins: use over time, and how each scenario has fared."""
