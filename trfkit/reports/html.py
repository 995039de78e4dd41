"""Self-contained pages. Every template extends `page.html`, and all text is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from trfkit import __version__
from trfkit.model.points import format_points
from trfkit.reports.terminal import safe


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("trfkit.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["points"] = format_points
    environment.globals["version"] = __version__
    return environment


def page(template: str, title: str, **values: object) -> str:
    """Fill one of the templates that make a page."""
    return fragment(template, title=title, **values)


def fragment(template: str, **values: object) -> str:
    """Fill any template. A control character in users' text is made visible."""
    filled = _environment().get_template(template).render(**values)
    return "\n".join(map(safe, filled.split("\n")))
