"""From a tournament to a file's bytes."""
