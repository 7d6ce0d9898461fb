"""What to try next after a command failed or timed out. Loaded only then."""
