"""The rules, article by article, as data: one file in `texts/` for each text."""
