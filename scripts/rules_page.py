"""Write docs/rules.md from the rulebook's table: python scripts/rules_page.py."""

from collections import Counter
from pathlib import Path

from trfkit.reports.rules import STATES
from trfkit.rulebook.articles import Source, State, Text, texts

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"
OPENING = """\
<!-- Written by scripts/rules_page.py from trfkit/rulebook/texts. Edit those. -->
# The rules, article by article

`trfkit rules` looks up a text, an article or a word, as does `trfkit.rules()`. It gives the gist in
our words, what trfkit does about the article and where, and how well it is sourced.

```console
$ trfkit rules C12 --system dutch-2026
$ trfkit rules C.07
$ trfkit rules topscorer
```

A test names the articles that it holds with `@pytest.mark.article("C.07 7.7")`, and CI fails if
an implemented article has none. *Second hand* articles were seen only in a summary, or not at all.
"""


def page() -> str:
    """The counts, what is not implemented, and where other programs depart."""
    header = ["Text", *STATES.values(), "Second hand"]
    rows = [header, ["---", *["--:"] * (len(header) - 1)], *map(_counts, texts().values())]
    articles = [each for text in texts().values() for each in text.articles]
    missing = [each for each in articles if each.state is State.NOT_IMPLEMENTED]
    departures: dict[str, list[str]] = {}
    for each in articles:
        if each.peers:
            departures.setdefault(each.peers, []).append(each.citation)
    lines = [
        OPENING,
        *(f"|{'|'.join(row)}|" for row in rows),
        "\n## Not implemented\n",
        *(f"- **{each.citation}.** {each.gist}" for each in missing),
        "\n## Where other programs depart\n",
        *(f"- **{', '.join(cited)}.** {peers}" for peers, cited in departures.items()),
    ]
    return "\n".join(lines) + "\n"


def _counts(text: Text) -> list[str]:
    states = Counter(each.state for each in text.articles)
    second_hand = sum(each.source in (Source.SUMMARY, Source.UNCONFIRMED) for each in text.articles)
    return [f"{text.name}: {text.title}", *(str(states[each]) for each in State), str(second_hand)]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
