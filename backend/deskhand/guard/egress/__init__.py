"""Where a connection may go, and the proxy that takes commands there."""
