"""Whether an event follows its rules, and if not, what may have happened."""
