"""Explanations and verdicts for the systems that settle the bye first: Dubov, Burstein, teams."""
