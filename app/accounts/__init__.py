"""Admins: logging in, inviting, and the guard on every route under /admin."""
