"""The shapes that are stored in the log and sent to clients."""
