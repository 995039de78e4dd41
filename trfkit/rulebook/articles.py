"""The table of articles, and finding one by what a verdict cites or by a word."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files

from trfkit.text import words_of

# What a verdict puts around a number: "(art. 5.2.4)", "rule 29E5".
_DRESSING = re.compile(r"\b(art(icle)?s?|rules?|criterion)\b\.?|[()\[\]]|[.,;]$")
_RANGE = re.compile(r"([0-9.]+)-([0-9.]+)")


class State(StrEnum):
    """What trfkit does about an article."""

    IMPLEMENTED = "implemented"
    NOT_IN_FILE = "not-in-file"  # a file cannot tell whether it was followed
    ARBITER = "arbiter"
    NOT_IMPLEMENTED = "not-implemented"


class Source(StrEnum):
    """The form in which an article's text was seen."""

    VERBATIM = "verbatim"
    QUOTED = "quoted"
    SUMMARY = "summary"
    UNCONFIRMED = "unconfirmed"
    OWN = "own"  # a term of trfkit's, which is in no rulebook


@dataclass(frozen=True, slots=True)
class Article:
    """One article of a `text`. `names` are its other handles, such as `C12`.

    `where` is the module, or `module:name`, that implements it. `peers` says where another program
    departs from it.
    """

    text: str
    number: str
    gist: str
    state: State
    source: Source
    names: tuple[str, ...] = ()
    where: str = ""
    peers: str = ""
    example: str = ""

    @property
    def citation(self) -> str:
        """`C.07 7.7`."""
        return f"{self.text} {self.number}"

    @property
    def handles(self) -> set[str]:
        """Its number and its names, in lower case."""
        return {handle.lower() for handle in (self.number, *self.names)}


@dataclass(frozen=True, slots=True)
class Text:
    """A body of rules, under the `name` by which it is cited."""

    name: str
    title: str
    articles: tuple[Article, ...]


@cache
def texts() -> dict[str, Text]:
    """Every text by its name, in the Handbook's order."""
    folder = files(__package__) / "texts"
    found: dict[str, Text] = {}
    for stem in sorted(file.name.removesuffix(".toml") for file in folder.iterdir()):
        table = tomllib.loads((folder / f"{stem}.toml").read_text("utf-8"))
        name = table["text"]
        articles = [
            Article(
                text=name,
                names=tuple(row.pop("names", ())),
                state=State(row.pop("state")),
                source=Source(row.pop("source")),
                **row,
            )
            for row in table["article"]
        ]
        # A text may be written in several files; the first gives its title.
        first = found.get(name, Text(name, table["title"], ()))
        found[name] = Text(name, first.title, (*first.articles, *articles))
    return found


def article(text: str, handle: str) -> Article | None:
    """The article of a text that has this number or name, or else the one that holds that part."""
    found = _cited(texts()[text].articles, handle.lower()) if text in texts() else []
    return found[0] if found else None


def search(query: str, among: Sequence[Text]) -> list[Article]:
    """The articles that a citation names, or else those whose gists have all of these words.

    A citation is a text, an article (`C12`, `art. 5.2.4`), a group of articles (`5.2`), or a text
    and then either.
    """
    first, _, rest = _DRESSING.sub(" ", query.strip().lower()).strip().partition(" ")
    if named := [text for text in texts().values() if text.name.lower() == first]:
        among, wanted = named, rest.strip()
    else:
        wanted = f"{first} {rest.strip()}".strip()
    articles = [each for text in among for each in text.articles]
    if named and not wanted:
        return articles
    return _cited(articles, wanted) or _with_words(articles, words_of(wanted))


def _cited(articles: Sequence[Article], handle: str) -> list[Article]:
    """By its handle; else those under it; else the one above it, as 1.7 is above 1.7.2."""
    if exact := [each for each in articles if handle in each.handles]:
        return exact
    if ends := _RANGE.fullmatch(handle):
        return [each for end in ends.groups() for each in _cited(articles, end)]
    if below := [each for each in articles if _is_part_of(each.number.lower(), handle)]:
        return below
    above = [
        (len(own), each) for each in articles for own in each.handles if _is_part_of(handle, own)
    ]
    closest = max((length for length, _ in above), default=0)
    return [each for length, each in above if length == closest]


def _is_part_of(part: str, whole: str) -> bool:
    """`5.2.4` of `5.2`, `29e4a` of `29e4`, `bh/c1` of `bh`; but not `5.21` of `5.2`."""
    if not whole or not part.startswith(whole) or part == whole:
        return False
    last, following = whole[-1], part[len(whole)]
    numbered = any(map(str.isdigit, whole))
    return following in "./" or (
        numbered and following.isalnum() and last.isdigit() != following.isdigit()
    )


def _with_words(articles: Iterable[Article], words: Sequence[str]) -> list[Article]:
    def fits(each: Article) -> bool:
        own = words_of(" ".join([*each.names, each.gist, each.peers]))
        return all(any(mine.startswith(word) for mine in own) for word in words)

    return list(filter(fits, articles)) if words else []
