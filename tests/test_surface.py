"""The public surface, against the promise in surface.txt: a program written for it keeps working.

A line there may never change or go. To promise something new, add its line; this lists them all:

    python tests/test_surface.py
"""

import dataclasses
import enum
import inspect
from pathlib import Path

import pytest
import typer

import trfkit
from trfkit.cli.app import build
from trfkit.reports.schemas import schema_names

PROMISED = Path(__file__).with_name("surface.txt")
RELEASED = Path(__file__).parent.parent / "fixtures" / "released"


def parameters(name, function):
    """A caller depends on each parameter's name, its place, and whether it may be left out."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
        if parameter.name != "self":
            optional = "" if parameter.default is parameter.empty else "?"
            yield f"{name}({parameter.name}{where}{optional})"


def class_members(name, kind):
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
        return
    if issubclass(kind, trfkit.TrfkitError):
        yield f"{name} exits {kind.exit_code}"
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    for member in sorted({*vars(kind), *fields}):
        if not member.startswith("_"):
            yield f"{name}.{member}"


def library():
    for name in trfkit.__all__:
        value = getattr(trfkit, name)
        yield f"trfkit.{name}"
        if inspect.isfunction(value):
            yield from parameters(f"trfkit.{name}", value)
        elif inspect.isclass(value):
            yield from class_members(f"trfkit.{name}", value)


def flags(path, command):
    for name, child in getattr(command, "commands", {}).items():
        yield f"{path} {name}"
        yield from flags(f"{path} {name}", child)
    for parameter in command.params:
        for flag in parameter.opts + parameter.secondary_opts:
            if flag.startswith("-"):
                choices = getattr(parameter.type, "choices", None) or [""]
                yield from (f"{path} {flag} {choice}".rstrip() for choice in choices)


def keys(path, schema):
    if isinstance(schema, dict):
        for word, value in schema.items():
            if word in ("properties", "$defs"):
                for key, part in value.items():
                    if word == "properties":
                        yield f"{path}.{key}"
                    yield from keys(f"{path}.{key}", part)
            else:
                yield from keys(path, value)
    elif isinstance(schema, list):
        for part in schema:
            yield from keys(path, part)


def surface():
    lines = [*library(), *flags("trfkit", typer.main.get_command(build()))]
    for name in schema_names():
        lines += keys(f"json {name}", trfkit.json_schema(name))
    return list(dict.fromkeys(lines))


def test_nothing_promised_has_gone_or_changed():
    assert sorted(set(PROMISED.read_text().splitlines()) - set(surface())) == []


@pytest.mark.parametrize(
    "promised", sorted(RELEASED.glob("*/surface.txt")), ids=lambda p: p.parent.name
)
def test_what_a_release_promised_is_still_listed(promised):
    assert sorted({*promised.read_text().splitlines()} - {*PROMISED.read_text().splitlines()}) == []


def test_nothing_is_public_by_accident():
    assert sorted(set(surface()) - set(PROMISED.read_text().splitlines())) == []


if __name__ == "__main__":
    print("\n".join(surface()))
