"""Entry lists, result sheets and rating lists: bytes in, rows out."""
