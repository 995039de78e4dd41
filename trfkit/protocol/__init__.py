"""The JSON front end: a request in, one call of `api`, an answer out."""
