"""Lists the changes between two OpenAPI documents that would break a client of the first.

Usage: api_compatibility.py RELEASED CURRENT
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Comparison:
    def __init__(self, old: Json, new: Json) -> None:
        self.old, self.new = old, new

    def breaks(self) -> Iterator[str]:
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                place = f"{method.upper()} {path}"
                new = self.new["paths"].get(path, {}).get(method)
                if new is None:
                    yield f"{place} is gone"
                else:
                    yield from self.operation(place, old, new)

    def operation(self, place: str, old: Json, new: Json) -> Iterator[str]:
        if old["operationId"] != new["operationId"]:
            yield f"{place} has another operationId, which is also its wire operation"
        if is_open(old) and not is_open(new):
            yield f"{place} now needs a token"
        yield from self.schema(f"{place} parameters", parameters(old), parameters(new), is_input=True)
        parts = [("body", old.get("requestBody", {}), new.get("requestBody", {}))]
        parts += [(status, reply, new["responses"].get(status)) for status, reply in old["responses"].items()]
        for name, before, after in parts:
            if after is None:
                yield f"{place} no longer answers {name}"
                continue
            for media, content in before.get("content", {}).items():
                if media not in after.get("content", {}):
                    yield f"{place} {name} is no longer {media}"
                else:
                    schemas = content.get("schema", {}), after["content"][media].get("schema", {})
                    yield from self.schema(f"{place} {name}", *schemas, is_input=name == "body")

    def schema(self, place: str, old: Json, new: Json, is_input: bool) -> Iterator[str]:
        old, new = resolved(old, self.old), resolved(new, self.new)
        if (old.get("type"), old.get("format")) != (new.get("type"), new.get("format")):
            yield f"{place} has another type"
            return
        for word in old.get("enum", []):
            if word not in new.get("enum", [word]):
                yield f"{place} lost the value {word}"
        was_required, is_required = set(old.get("required", [])), set(new.get("required", []))
        for name in sorted(is_required - was_required if is_input else was_required - is_required):
            yield f"{place}.{name} {'is now required' if is_input else 'may now be missing or null'}"
        for name, field in old.get("properties", {}).items():
            if name not in new["properties"]:
                yield f"{place}.{name} is gone"
            else:
                yield from self.schema(f"{place}.{name}", field, new["properties"][name], is_input)
        for inner in ("items", "additionalProperties"):
            if inner in old:
                yield from self.schema(f"{place}[]", old[inner], new.get(inner, {}), is_input)


def is_open(operation: Json) -> bool:
    return not operation["security"] or {} in operation["security"]


def parameters(operation: Json) -> Json:
    given = operation["parameters"]
    return {
        "properties": {each["name"]: each["schema"] for each in given},
        "required": [each["name"] for each in given if each.get("required")],
    }


def resolved(schema: Json, document: Json) -> Json:
    """Without its reference, and without the null that an optional field may be."""
    inner: Json = schema.get("anyOf", [schema])[0]
    return document["components"]["schemas"][inner["$ref"].rsplit("/", 1)[1]] if "$ref" in inner else inner


if __name__ == "__main__":
    released, current = (json.loads(Path(name).read_text()) for name in sys.argv[1:3])
    sys.exit("\n".join(Comparison(released, current).breaks()) or None)
