"""What happens to every request. Plain ASGI, which costs a tap next to nothing."""
