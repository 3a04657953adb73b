"""Sets into and out of the library: what an import would do, doing it, and export."""
