"""What the whole class sees on the projector, and the figures behind the debrief."""
