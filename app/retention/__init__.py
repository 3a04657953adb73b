"""Deleting what is old. Statistics are counters of their own, and stay."""

from app.retention.rounds import sweep, sweeping

__all__ = ["sweep", "sweeping"]
