"""A lesson: one facilitator, and several tables that each play their own match."""
