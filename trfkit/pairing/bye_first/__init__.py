"""The procedure that the Dubov, Burstein and team systems share."""
