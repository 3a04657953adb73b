"""Lesson plans: what one says, its revisions, the standard steps, and those that we ship."""
