"""Classes, their lessons, and the slides on the projector."""
