"""Lesson plans on the web: reading and starting one, the editor, and the admins’ pages."""
