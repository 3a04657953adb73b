"""The pages at the table: set-up, the turns and the result."""
