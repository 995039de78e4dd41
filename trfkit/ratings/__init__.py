"""FIDE's rating and title regulations (B.02 and B.01). Scores are in hundredths throughout."""
