"""Running an event: the edits, and the file that stores them."""
