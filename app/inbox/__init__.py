"""Messages from adults, flags on scenarios, and the inbox that both reach."""
