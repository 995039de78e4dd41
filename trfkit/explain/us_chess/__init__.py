"""Explanations and verdicts for the US Chess Swiss."""
