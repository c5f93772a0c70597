"""Our classes as pydantic fields, with the JSON of `to_jsonable`. Only pydantic's hook loads it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

import attrs
from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, TypeAdapter, ValidationError
from pydantic_core import (
    PydanticCustomError,
    PydanticSerializationUnexpectedValue,
    SchemaSerializer,
    core_schema,
)

from euchre._support.checks import brief
from euchre.actions import Action
from euchre.cards import Card
from euchre.core import PublicView, View
from euchre.errors import RecordError
from euchre.events import Event
from euchre.records._jsonable import EVENTS, OwnClasses, from_jsonable, to_jsonable
from euchre.records._schema import Describer, Schema
from euchre.records.reading import KINDS, check_plain, read
from euchre.variants import Variant


def core_schema_of(kind: type) -> Any:
    return TypeAdapter(Annotated[Any, _AsField(kind)]).core_schema


@attrs.frozen
class _AsField:
    kind: Any
    annotated: bool = True  # If not, pydantic has gone by the value alone.

    def __get_pydantic_core_schema__(self, source: object, handler: GetCoreSchemaHandler) -> Any:
        # pydantic reads an event's tag from this inner schema, and validates nothing by it.
        inner: Any = core_schema.any_schema()
        if issubclass(self.kind, Event):
            names = [kind.__name__ for kind in (EVENTS if self.kind is Event else [self.kind])]
            tag = core_schema.typed_dict_field(core_schema.literal_schema(names))
            inner = core_schema.typed_dict_schema({"type": tag})
        writing = core_schema.wrap_serializer_function_ser_schema(
            self._written, schema=core_schema.any_schema(), info_arg=True
        )
        return core_schema.no_info_wrap_validator_function(
            self._valid, inner, serialization=writing
        )

    def _valid(self, data: object, _: object) -> object:
        try:
            value = data if isinstance(data, self.kind) else self._read(data)
            if not self._holds(value):
                raise RecordError(f"expected {self.kind.__name__}, found {type(value).__name__}")
            return value
        except ValueError as error:
            # The error carries only a sketch of the input. FastAPI echoes that, and would fail
            # with a 500 on a NaN, a lone surrogate or deep nesting.
            cause = str(error).encode(errors="backslashreplace").decode()
            sketch = brief(data) if type(data) in KINDS else type(data).__name__
            fault = PydanticCustomError("value_error", "{cause}", {"cause": cause})
            raise ValidationError.from_exception_data(
                self.kind.__name__, [{"type": fault, "input": sketch}]
            ) from None

    def _read(self, data: object) -> object:
        own = [self.kind] if issubclass(self.kind, Action | Event | Variant) else []
        if issubclass(self.kind, Card | Action):
            check_plain(data)
            return read(self.kind, data, OwnClasses(own).parse_action)
        return from_jsonable(data, [kind for kind in own if kind not in (Event, Variant)])

    def _holds(self, value: object) -> bool:
        # A field for spectators must not carry a seat's hand, though a View is a PublicView.
        private = self.kind is PublicView and isinstance(value, View)
        return isinstance(value, self.kind) and not private

    def _written(self, value: Any, select: Callable[[object], object], info: Any) -> object:
        if not self._holds(value):  # In a union, the next member is then tried.
            raise PydanticSerializationUnexpectedValue(f"expected {self.kind.__name__}")
        asked_for = self.annotated or info.serialize_as_any
        if isinstance(value, View) and info.mode_is_json() and not asked_for:
            raise RecordError("a seat's View is written only in a field that is annotated as one")
        if isinstance(value, Card | Action):
            return str(value) if info.mode_is_json() else value
        # Only plain data can have parts left out.
        whole = info.include is None and info.exclude is None
        return value if whole and not info.mode_is_json() else select(to_jsonable(value))

    def __get_pydantic_json_schema__(self, schema: object, handler: GetJsonSchemaHandler) -> Schema:
        def refer(name: str, define: Callable[[], Schema]) -> Schema:
            if name not in references:
                # pydantic files a definition only for a named schema that is inside another.
                named = core_schema.any_schema(ref=f"euchre.{name}")
                references[name] = handler(core_schema.list_schema(named))["items"]
                handler.resolve_ref_schema(references[name]).update(define())
            return dict(references[name])

        references: dict[str, Schema] = {}
        describer = Describer(refer, "prefixItems", handler.mode == "serialization")
        return describer.of(self.kind)


@lru_cache(256)
def serializer_of(kind: type) -> SchemaSerializer:
    return SchemaSerializer(TypeAdapter(Annotated[Any, _AsField(kind, False)]).core_schema)
