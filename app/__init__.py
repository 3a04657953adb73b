"""An independent web companion for the card game Beastander."""
