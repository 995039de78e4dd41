"""Articles of the rulebook as text and as JSON."""

from collections import Counter
from typing import Literal, TypedDict

from trfkit.api.rules import Rules
from trfkit.reports.terminal import table, wrap
from trfkit.rulebook.articles import Article, Source, State, Text

STATES = {
    State.IMPLEMENTED: "Implemented",
    State.NOT_IN_FILE: "A file cannot tell",
    State.ARBITER: "Left to the arbiter",
    State.NOT_IMPLEMENTED: "Not implemented",
}
SOURCES = {
    Source.VERBATIM: "The text was read word for word.",
    Source.QUOTED: "The text was read as others quote it.",
    Source.SUMMARY: "Only a summary of the text was found.",
    Source.UNCONFIRMED: "This reading is unconfirmed.",
    Source.OWN: "It is a term of trfkit's own.",
}
_MOST_IN_FULL = 8  # more articles are listed by their gists alone


class ArticleJson(TypedDict):
    """`names` are the article's other handles, and `peers` says where another program departs.

    `where` is the module, or `module:name`, that implements it.
    """

    text: str
    title: str
    number: str
    names: list[str]
    gist: str
    example: str | None
    state: Literal["implemented", "not-in-file", "arbiter", "not-implemented"]
    where: str | None
    source: Literal["verbatim", "quoted", "summary", "unconfirmed", "own"]
    peers: str | None


def as_json(rules: Rules) -> list[ArticleJson]:
    """An object for each article."""
    titles = {text.name: text.title for text in rules.texts}
    return [
        {
            "text": each.text,
            "title": titles[each.text],
            "number": each.number,
            "names": list(each.names),
            "gist": each.gist,
            "example": each.example or None,
            "state": each.state.value,
            "where": each.where or None,
            "source": each.source.value,
            "peers": each.peers or None,
        }
        for each in rules.articles
    ]


def as_table(rules: Rules) -> str:
    """A few articles in full; many by their gists; without a query, the count of each text."""
    if rules.query is None and len(rules.texts) > 1:
        return _contents(rules.texts)
    few = len(rules.articles) <= _MOST_IN_FULL
    blocks = []
    for text in rules.texts:
        own = [each for each in rules.articles if each.text == text.name]
        blocks.append(wrap(f"{text.name}: {text.title}"))
        blocks += map(_in_full, own) if few else ["\n".join(map(_in_brief, own))]
    return "\n\n".join(blocks)


def label(article: Article) -> str:
    """`2.4.7 (C12)`."""
    return f"{article.number} ({', '.join(article.names)})" if article.names else article.number


def _contents(texts: tuple[Text, ...]) -> str:
    rows = []
    for text in texts:
        states = Counter(each.state for each in text.articles)
        rows.append((text.name, text.title, len(text.articles), states[State.IMPLEMENTED]))
    listing = table(("Text", "Title", "Articles", "Implemented"), rows, "<<>>")
    return f"{listing}\n\nAsk for a text (C.07), an article (C12, 5.2.4) or a word (bye)."


def _in_full(article: Article) -> str:
    where = f" in trfkit.{article.where}" if article.where else ""
    details = [
        article.example and f"Example: {article.example}",
        article.peers and f"Other programs: {article.peers}",
        f"{STATES[article.state]}{where}. {SOURCES[article.source]}",
    ]
    heading = wrap(f"{label(article)}: {article.gist}", "  ", "    ")
    return "\n".join([heading, *(wrap(detail, "    ") for detail in details if detail)])


def _in_brief(article: Article) -> str:
    line = f"{label(article)}: {article.gist}"
    if article.state is not State.IMPLEMENTED:
        line += f" [{STATES[article.state]}]"
    return wrap(line, "  ", "      ")
