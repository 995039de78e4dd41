"""Looking up what an article says, and what trfkit does about it."""

from dataclasses import dataclass

from trfkit.model.errors import UsageError
from trfkit.pairing import registry
from trfkit.rulebook.articles import Article, Text, article, search, texts

_OWN_TERMS = "trfkit"


@dataclass(frozen=True, slots=True)
class Rules:
    """The `articles` that answer a `query`, and the `texts` that they are from.

    Without a query there are all of them.
    """

    query: str | None
    articles: tuple[Article, ...]
    texts: tuple[Text, ...]


def rules(query: str | None = None, system: str | None = None) -> Rules:
    """The articles that a citation names (`C12`, `art. 5.2.4`, `C.07`), or that have some words.

    With a `system`, its own text is searched first. Raises UsageError if nothing is found.
    """
    everything = list(texts().values())
    own = [texts()[name] for name in [_text_of(system)] if name in texts()] if system else []
    if query is None:
        found = [each for text in own or everything for each in text.articles]
    else:
        found = (own and search(query, own)) or search(query, everything)
    if not found:
        remedy = "Give a number such as C12 or 5.2.4, a text such as C.07, or a word such as bye."
        raise UsageError(f"no article is called '{query}', or has those words", remedy)
    cited = dict.fromkeys(each.text for each in found)
    return Rules(query, tuple(found), tuple(texts()[name] for name in cited))


def cited_article(system: str, rule: str) -> Article | None:
    """The article behind the `rule` of a verdict or a reason, in a round paired by this system."""
    names = [_text_of(system), _OWN_TERMS]
    if not names[0] or registry.get(system).round_robin:
        names.append(_text_of(registry.DEFAULT))  # Monrad and the quads' Swiss borrow its numbers
    for text in names:
        if found := article(text, rule):
            return found
    return None


def _text_of(system: str) -> str:
    return registry.get(system).rulebook
