"""The FIDE Double-Swiss system, in which each pairing is a match of two games."""
