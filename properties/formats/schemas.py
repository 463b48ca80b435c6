"""Holds the JSON Schemas to the readers. Usage: schemas.py PROGRAM

Each sample uses every key that its schema has. Each place in it is then spoiled in turn, and the
program's complaint must name the keys, the words or the range that the schema has there.
"""

import copy
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = sys.argv.pop(1)
SCHEMAS = {path.name: json.loads(path.read_text()) for path in (ROOT / "schemas").glob("*.json")}
COMMANDS = {
    "floor": ["show", "--frame", "0"],
    "orders": ["orders"],
    "lane": ["conform", "--engine", "reference"],
}
NONSENSE = "z" * 30
GONE = object()


def is_valid(sort, document):
    schema = SCHEMAS[f"{sort}.schema.json"]
    resolver = jsonschema.RefResolver("", schema, store=SCHEMAS)
    return jsonschema.Draft7Validator(schema, resolver=resolver).is_valid(document)


def places(schemas, name, schema, value, path=()):
    """Each place in the value, with the schema that describes it."""
    if "$ref" in schema:
        if schema["$ref"].startswith("#"):
            schema = schemas[name]["definitions"][schema["$ref"].split("/")[-1]]
        else:
            name = schema["$ref"]
            schema = schemas[name]
    if "oneOf" in schema and "type" not in schema:
        for branch in schema["oneOf"]:
            _, own = next(places(schemas, name, branch, value, path))
            if not isinstance(value, {"string": str, "number": (int, float)}.get(own["type"], dict)):
                continue
            fixed = own.get("properties", {}).items()
            if all(value.get(key) == each["const"] for key, each in fixed if "const" in each):
                yield from places(schemas, name, branch, value, path)
        return
    yield path, schema
    if isinstance(value, dict) and schema.get("type") == "object":
        for key, member in value.items():
            inner = schema.get("properties", {}).get(key, schema["additionalProperties"])
            yield from places(schemas, name, inner or {}, member, path + (key,))
    if isinstance(value, list) and "items" in schema:
        for index, item in enumerate(value):
            inner = schema["items"]
            if isinstance(inner, list):
                inner = inner[0] if index == 0 else schema["additionalItems"]
            yield from places(schemas, name, inner, item, path + (index,))


def value_at(document, path):
    for step in path:
        document = document[step]
    return document


def spoiled(document, path, value):
    document = copy.deepcopy(document)
    parent = value_at(document, path[:-1])
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return document


def complaint(sort, document):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"sample.{sort}.json"
        path.write_text(json.dumps(document))
        result = subprocess.run([PROGRAM, *COMMANDS[sort], path], capture_output=True, text=True,
                                cwd=folder, check=False)
    return result.stderr.strip() if result.returncode == 2 else ""


def sample_of(sort):
    return json.loads((Path(__file__).parent / f"every-key.{sort}.json").read_text())


def disagreements(sort, schemas):
    sample = sample_of(sort)
    name = f"{sort}.schema.json"
    unused = {}
    probed = set()

    def error_with(path, value):
        return complaint(sort, spoiled(sample, path, value))

    def known_with(path, value):
        return set(error_with(path, value).partition("; known: ")[2].split(", "))

    for path, schema in places(schemas, name, schemas[name], sample):
        value = value_at(sample, path)
        if "properties" in schema:
            keys = set(schema["properties"])
            unused.setdefault(id(schema), set(keys)).difference_update(value)
            for key in value:
                is_needed = re.search("is missing|exactly one|an expect needs|goes with",
                                      error_with(path + (key,), GONE))
                if bool(is_needed) == is_valid(sort, spoiled(sample, path + (key,), GONE)):
                    yield f"{path}: whether {key} is required"
        if id(schema) in probed:
            continue
        probed.add(id(schema))
        if "properties" in schema and known_with(path + (NONSENSE,), 0) != keys:
            yield f"{path}: the keys"
        if "enum" in schema and known_with(path, NONSENSE) != set(schema["enum"]) - {None}:
            yield f"{path}: the words"
        if path[-1:] == ("format",):
            if "newer" not in error_with(path, schema["maximum"] + 1):
                yield f"{path}: the newest format"
        elif "minimum" in schema:
            low, high = re.search(r"must be from (\S+) to (\S+)", error_with(path, -1e12)).groups()
            if (float(low), float(high)) != (schema["minimum"], schema.get("maximum", float(high))):
                yield f"{path}: the range"
            if ("a whole number" in error_with(path, 1.5)) != (schema["type"] == "integer"):
                yield f"{path}: whether it is whole"
        if schema.get("type") in ("boolean", "string") and "expected" not in error_with(path, 7):
            if path[-1] not in ("$schema", "about"):
                yield f"{path}: the type"
    for keys in unused.values():
        if keys:
            yield f"the sample does not use {sorted(keys)}"


class Schemas(unittest.TestCase):
    def test_each_is_a_valid_schema(self):
        for schema in SCHEMAS.values():
            jsonschema.Draft7Validator.check_schema(schema)

    def test_every_example_meets_its_schema(self):
        paths = [*(ROOT / "examples").rglob("*.*.json"), *(ROOT / "properties").glob("*/*.floor.json")]
        self.assertGreater(len(paths), 40)
        for path in paths:
            text = re.sub(r"^\s*//.*", "", path.read_text(), flags=re.MULTILINE)
            self.assertTrue(is_valid(path.suffixes[-2][1:], json.loads(text)), path)

    def test_each_agrees_with_its_reader(self):
        # The floor's sample holds a catalogue and a schedule.
        for sort in COMMANDS:
            self.assertEqual(complaint(sort, sample_of(sort)), "")
            self.assertTrue(is_valid(sort, sample_of(sort)), sort)
            self.assertEqual(list(disagreements(sort, SCHEMAS)), [])

    def test_each_verb_of_a_reader_is_in_its_schema(self):
        for sort, path in ("floor", ("script",)), ("lane", ()):
            lines = value_at(sample_of(sort), path)
            error = complaint(sort, spoiled(sample_of(sort), path + (1, "do"), NONSENSE))
            self.assertEqual(set(error.partition("; known: ")[2].split(", ")),
                             {line["do"] for line in lines} - {"lane"})

    def test_a_wrong_schema_is_noticed(self):
        schemas = copy.deepcopy(SCHEMAS)
        book = schemas["orders.schema.json"]["properties"]
        del book["rules"]["properties"]["exports"]
        book["rules"]["properties"]["profile"]["enum"].pop()
        book["rules"]["properties"]["pick_up_seconds"]["maximum"] = 5
        self.assertEqual([fault.rpartition(": ")[2] for fault in disagreements("orders", schemas)],
                         ["the keys", "the words", "the range"])


if __name__ == "__main__":
    unittest.main()
