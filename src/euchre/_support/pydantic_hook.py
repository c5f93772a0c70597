"""The hooks by which pydantic learns a class of ours. Neither it nor `records` loads until then."""

import sys
from importlib import import_module
from typing import Any

_HOME = "euchre.records._pydantic"  # By name, since it is far above the classes that need it.


def pydantic_schema(kind: type) -> Any:
    return import_module(_HOME).core_schema_of(kind)


def pydantic_serializer(value: object) -> Any:
    """What pydantic looks for on a value when it goes by no annotation."""
    if "pydantic" not in sys.modules:  # Something else is listing attributes.
        raise AttributeError("__pydantic_serializer__")
    return import_module(_HOME).serializer_of(type(value))


class _PydanticField:
    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return pydantic_schema(cls)

    @property
    def __pydantic_serializer__(self) -> Any:
        return pydantic_serializer(self)
