"""One job over many files: on every core, or on a cluster."""
