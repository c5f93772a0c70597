import json
import os
import subprocess
from pathlib import Path

import pytest

from euchre import View
from euchre.records import json_schema, to_jsonable
from tests.records.samples import samples


def some_of_each():
    """Every variant, and views and events of each class from all through the games."""
    by_kind = {}
    for value in samples():
        by_kind.setdefault(type(value), []).append(to_jsonable(value))
    return [
        data
        for kind, found in by_kind.items()
        for data in found[:: 1 + len(found) // (40 if kind is View else 10)]
    ]


def test_the_schema_accepts_real_output_and_refuses_other_data():
    jsonschema = pytest.importorskip("jsonschema")
    schema = json.loads(json.dumps(json_schema()))
    checker = jsonschema.validators.validator_for(schema, default=None)
    checker.check_schema(schema)
    accepts, output = checker(schema).is_valid, some_of_each()
    assert [data for data in output if not accepts(data)] == []
    view = output[0]
    for wrong in ({"hand": ["ZZ"]}, {"phase": "tea"}, {"bids": [["pass", 0]]}, {"extra": 1}):
        assert not accepts(view | wrong)
    assert not accepts({key: value for key, value in view.items() if key != "seat"})


def test_real_output_compiles_against_typescript_types_made_from_it(tmp_path):
    if not (modules := os.environ.get("NODE_MODULES")):
        pytest.skip("NODE_MODULES must be a folder with typescript and json-schema-to-typescript")

    def run(tool, *arguments):
        command = [Path(modules, ".bin", tool), *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr

    (tmp_path / "euchre.json").write_text(json.dumps(json_schema()))
    run("json2ts", "--input", "euchre.json", "--output", "euchre.ts")
    lines = [
        'import type { Card, Euchre, Event, View } from "./euchre";',
        *(f"const v{n}: Euchre = {json.dumps(data)};" for n, data in enumerate(some_of_each())),
        'const card = (e: Event): Card | null => (e.type === "Played" ? e.card : null);',
        "const lead = (view: View): Card => view.trick[0][1];",
        "// @ts-expect-error",
        'const wrong: Event = { type: "Played", seat: 0, card: "ZZ" };',
    ]
    (tmp_path / "client.ts").write_text("\n".join(lines))
    run("tsc", "--strict", "--noEmit", "client.ts")
