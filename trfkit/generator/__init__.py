"""Random events, paired by the real engines."""
