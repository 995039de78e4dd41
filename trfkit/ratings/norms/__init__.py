"""Title norms (B.01, from January 2024). Only FIDE can say that a result is one."""
