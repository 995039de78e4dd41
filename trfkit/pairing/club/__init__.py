"""Simple Swiss systems for club nights. They make no FIDE claim."""
