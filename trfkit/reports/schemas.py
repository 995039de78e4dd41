"""The JSON Schemas of the request and of all that trfkit prints, generated from their types."""

from importlib import import_module
from typing import Any, get_type_hints

from trfkit.model.errors import UsageError
from trfkit.reports.formats import JSON, OUTPUTS, renderer

_DRAFT = "https://json-schema.org/draft/2020-12/schema"
_SAME_AS = {"event-standings": "standings"}
# JSON that is no rendered result, with the place of its type.
_OTHER_TYPES = {
    "event": "json_event.shape:Event",
    "json": "stateless.contract:Rows",
    "json-request": "stateless.request:Request",
    "json-job": "api.jobs:Job",
    "json-error": "reports.data:ErrorJson",
}


def schema_names() -> list[str]:
    """A command's output has the name of the command."""
    rendered = [name for name, output in OUTPUTS.items() if JSON in output.formats]
    return sorted([*rendered, *_SAME_AS, *_OTHER_TYPES])


def json_schema(name: str) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of a command's output, or of `json-request`."""
    from msgspec.json import schema

    if name not in schema_names():
        known = ", ".join(schema_names())
        raise UsageError(f"there is no schema '{name}'", f"Choose one of: {known}.")
    name = _SAME_AS.get(name, name)
    generated = schema(_type_of(name))
    definitions = generated.pop("$defs", {})
    # Only a type that has a published name stays a definition: see `data.defined_as`.
    inner = {key: definitions.pop(key) for key in list(definitions) if key.endswith("Json")}
    if definitions:
        generated["$defs"] = definitions
    return {"$schema": _DRAFT, "title": f"trfkit {name}", **_written_out(generated, inner)}


def engine_output_schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of what `generate_pairings` returns."""
    return json_schema("json")


def _type_of(name: str) -> Any:
    if name in OUTPUTS:
        return get_type_hints(renderer(OUTPUTS[name], JSON))["return"]
    module, attribute = _OTHER_TYPES[name].split(":")
    return getattr(import_module(f"trfkit.{module}"), attribute)


def _written_out(part: Any, inner: dict[str, Any]) -> Any:
    """A part of a schema, with each of the `inner` types in place of the reference to it."""
    if isinstance(part, list | tuple):
        return [_written_out(item, inner) for item in part]
    if isinstance(part, str):
        return " ".join(part.split())  # a docstring's lines
    if not isinstance(part, dict):
        return part
    if (name := part.get("$ref", "").removeprefix("#/$defs/")) in inner:
        part = {**inner[name], **part}
        del part["$ref"], part["title"]
    return {key: _written_out(value, inner) for key, value in part.items()}
