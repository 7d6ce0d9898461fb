"""HTTP, the WebSocket and sign-in."""
