"""A rating report, checked as a rating officer would check it."""
