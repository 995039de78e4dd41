"""Where the visitor is. All that was chosen is in the address, so the back button works."""

from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlencode

from trfkit.model.errors import UsageError

# What stays chosen from one view of an event to the next.
SETTINGS = ("file", "system", "rounds", "initial_colour", "encoding")


@dataclass(frozen=True)
class Address:
    """`#why?file=open.trf&round=3&player=8`: a view, and its fields."""

    view: str
    fields: dict[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Empty fields are left out, and those of one name are joined by commas."""
        view, _, query = text.removeprefix("#").partition("?")
        fields: dict[str, str] = {}
        for name, value in parse_qsl(query):
            fields[name] = f"{fields[name]},{value}" if name in fields else value
        return cls(view, fields)

    def __str__(self) -> str:
        return f"#{self.view}?{urlencode(self.fields)}"

    def get(self, name: str) -> str | None:
        """A field's text."""
        return self.fields.get(name)

    def number(self, name: str) -> int | None:
        """A field's whole number."""
        text = self.get(name)
        if text is not None and not (text.isascii() and text.isdigit() and len(text) < 10):
            raise UsageError(f"'{text}' is not a whole number")
        return None if text is None else int(text)

    @property
    def settings(self) -> dict[str, str]:
        """The file, and what was chosen in its place."""
        return {name: self.fields[name] for name in SETTINGS if name in self.fields}

    def to(self, view: str, **fields: object) -> "Address":
        """Another view of the same event, under the same settings."""
        chosen = {**self.settings, **fields}
        return Address(view, {name: str(value) for name, value in chosen.items() if value})
