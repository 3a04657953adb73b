"""What tests share: a real server, a client without JavaScript, and a real browser."""
