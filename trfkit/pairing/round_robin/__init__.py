"""The systems with a fixed schedule."""
