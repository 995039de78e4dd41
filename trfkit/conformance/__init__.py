"""Testing another pairing program: running it, judging its answers, shrinking its failures."""
