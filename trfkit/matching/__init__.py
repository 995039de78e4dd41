"""Graphs and matchings. Knows no chess."""
