"""The library's classes as fields, in a small service."""

import json
from functools import partial
from random import Random
from typing import Annotated

import pytest

from euchre import (
    Action,
    Call,
    Card,
    Deal,
    Dealt,
    Event,
    FourHanded,
    Passed,
    Played,
    PublicView,
    Reason,
    State,
    TwoMan,
    Variant,
    View,
)
from euchre.bots import HeuristicBot
from euchre.hosting import Update, catch_up
from euchre.records import to_jsonable
from tests.helpers import four, python
from tests.records.samples import samples
from tests.stages.manual import PartnersSwap, Swap

pydantic = pytest.importorskip("pydantic")
fastapi = pytest.importorskip("fastapi")

VIEW = FourHanded().view(four("call H, discard 9S, play JH"), 1)


class Table(pydantic.BaseModel):
    rules: Variant
    upcard: Card | None = None


class News(pydantic.BaseModel):
    view: View
    events: list[Event]
    last: Action | Card | None
    reason: Reason | None = None


@pytest.fixture(scope="module")
def client():
    from fastapi.testclient import TestClient

    app = fastapi.FastAPI()

    @app.post("/bot")
    def bot(view: Annotated[View, fastapi.Body()]) -> Action:
        return HeuristicBot()(view, Random(0))

    @app.post("/tables")
    def start(table: Table) -> News:
        state = table.rules.new_game(seed=7)
        events = [*table.rules.events(state, 0)]
        return News(view=table.rules.view(state, 0), events=events, last=table.upcard)

    @app.get("/news")
    def news(seat: int | None = None) -> Update:
        return catch_up(four("call H"), seat)

    @app.get("/cards/{card}")
    def name(card: Card) -> str:
        return card.name

    return TestClient(app)


def test_the_json_is_that_of_to_jsonable():
    adapter = pydantic.TypeAdapter(PublicView | View | Event | Update | Variant | Reason | Deal)
    for value in samples()[::15]:
        text = adapter.dump_json(value)
        assert json.loads(text) == to_jsonable(value)
        assert adapter.validate_json(text) == value == adapter.dump_python(value)


@pytest.mark.parametrize(
    ("kind", "good", "other"),
    [
        (Call, "call H alone", "pass"),
        (Swap, "swap JH", "play JH"),
        (Card, "JH", 11),
        (Played, {"type": "Played", "seat": 0, "card": "JH"}, {"type": "Passed", "seat": 0}),
        (TwoMan, to_jsonable(TwoMan(target=3)), to_jsonable(FourHanded())),
        (PartnersSwap, to_jsonable(PartnersSwap()), to_jsonable(FourHanded())),
        (View, to_jsonable(VIEW), to_jsonable(FourHanded().public_view(four()))),
    ],
)
def test_a_field_takes_only_its_own_class(kind, good, other):
    adapter = pydantic.TypeAdapter(kind)
    assert adapter.dump_python(adapter.validate_python(good), mode="json") == good
    assert adapter.json_schema()
    with pytest.raises(pydantic.ValidationError):
        adapter.validate_python(other)


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
def test_a_field_for_spectators_never_carries_a_hand():
    adapter = pydantic.TypeAdapter(PublicView)
    for given in (VIEW, to_jsonable(VIEW)):
        with pytest.raises(pydantic.ValidationError, match="expected PublicView, found View"):
            adapter.validate_python(given)
    for hint in PublicView, PublicView | Event:
        with pytest.raises(ValueError, match="only in a field that is annotated as one"):
            pydantic.TypeAdapter(hint).dump_json(VIEW)


def test_a_state_is_no_field():
    with pytest.raises(pydantic.PydanticSchemaGenerationError):
        pydantic.TypeAdapter(State)


@pytest.mark.parametrize("seat", [1, None])
def test_an_endpoint_returns_an_update(client, seat):
    data = client.get("/news", params={"seat": seat} if seat else {}).json()
    assert data == to_jsonable(update := catch_up(four("call H"), seat))
    assert pydantic.TypeAdapter(Update).validate_python(data) == update
    assert data["view"]["type"] == ("View" if seat else "PublicView")
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert schemas["Update"]["required"] == ["type", "view", "start", "events", "cursor"]


def test_a_service(client):
    assert client.post("/bot", json=to_jsonable(VIEW)).json() == str(
        HeuristicBot()(VIEW, Random(0))
    )
    assert client.get("/cards/jh").json() == "jack of hearts"
    rules = {"name": "TwoMan", "options": {"target": 5}}
    news = client.post("/tables", json={"rules": rules, "upcard": "9 of clubs"}).json()
    variant = TwoMan(target=5)
    assert news["view"] == to_jsonable(variant.view(variant.new_game(seed=7), 0))
    assert (news["events"][0]["type"], news["last"]) == ("Dealt", "9C")


@pytest.mark.parametrize(
    "rules",
    [
        '{"name": "Whist"}',
        '{"name": "TwoMan", "options": {"target": NaN}}',
        '{"name": "TwoMan", "options": {"\\ud800": 1}}',
        '{"name": "BidEuchre", "options": {"packs": 1000000000}}',
        '{"type": "Deal", "hands": [["\\ud800"]], "upcard": null, "dummies": []}',
        "[" * 600 + "]" * 600,
        "7",
    ],
    ids=lambda text: text[:30],
)
def test_wrong_input_is_a_validation_error(client, rules):
    headers = {"content-type": "application/json"}
    answer = client.post("/tables", content=f'{{"rules": {rules}}}', headers=headers)
    assert (answer.status_code, answer.json()["detail"][0]["loc"]) == (422, ["body", "rules"])
    assert client.post("/bot", content=rules, headers=headers).status_code == 422


def test_the_openapi_page_describes_what_is_sent_and_taken(client):
    jsonschema = pytest.importorskip("jsonschema")
    assert client.get("/docs").status_code == 200
    page = client.get("/openapi.json").json()

    def accepts(name, data):
        schema = {"$ref": f"#/components/schemas/{name}", "components": page["components"]}
        return jsonschema.Draft202012Validator(schema).is_valid(data)

    table = {"rules": {"name": "BidEuchre", "options": {"packs": 2}}}
    news = client.post("/tables", json=table).json()
    assert (accepts("Table", table), accepts("News", news)) == (True, True)
    assert not accepts("Table", {"rules": {"name": "Whist"}})
    assert not accepts("News", news | {"view": news["view"] | {"bids": [["pass", 0]]}})


def test_pydantic_is_not_imported_with_the_library():
    script = "import sys, euchre.records; euchre.records.json_schema(); print(*sys.modules)"
    assert "pydantic" not in python("-c", script, check=True).stdout.split()


class Sent(pydantic.BaseModel):
    view: View
    events: list[Annotated[Dealt | Passed, pydantic.Field(discriminator="type")]]


def an_update():
    state = four("pass")
    return Sent(view=state.variant.view(state, 1), events=state.variant.events(state, 1))


@pytest.mark.parametrize("as_any", [False, True])
@pytest.mark.parametrize("mode", ["json", "python"])
def test_parts_of_a_field_can_be_left_out(mode, as_any):
    dump = partial(an_update().model_dump, mode=mode, serialize_as_any=as_any)
    whole = to_jsonable(an_update().view)
    assert dump(exclude={"view": {"hand"}})["view"].keys() == whole.keys() - {"hand"}
    some = {"view": {"variant": {"name"}}, "events": {"__all__": {"type"}}}
    assert dump(include=some) == {
        "view": {"variant": {"name": "FourHanded"}},
        "events": [{"type": "Dealt"}, {"type": "Passed"}],
    }


@pytest.mark.parametrize("as_any", [False, True])
def test_events_are_a_discriminated_union(as_any):
    update = an_update()
    assert Sent.model_validate_json(update.model_dump_json(serialize_as_any=as_any)) == update
    mapping = Sent.model_json_schema()["properties"]["events"]["items"]["discriminator"]["mapping"]
    assert mapping.keys() == {"Dealt", "Passed"}
