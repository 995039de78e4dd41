"""Player cards: the table from which an arbiter pairs by hand."""
