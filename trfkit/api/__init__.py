"""The use cases: the only way in, for every front end.

Each takes values or bytes, and returns its result with its findings. The public ones are imported
from `trfkit` itself.
"""
