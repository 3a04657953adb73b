"""How each scenario has fared, for admins."""
