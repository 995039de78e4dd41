"""Telling FIDE's rating list from other files."""

from trfkit.model.errors import TrfkitError
from trfkit.sheets.rating_list import search


def is_rating_list(path: str) -> bool:
    """Whether a file is a list in TXT or XML form, zipped or not. Only its beginning is read."""
    try:
        search(path)
    except TrfkitError:
        return False
    return True
