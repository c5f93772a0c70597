"""The hook by which pydantic learns a class of ours. Neither it nor `records` loads until then."""

from importlib import import_module
from typing import Any


def pydantic_schema(kind: type) -> Any:
    # By name, since `records` is far above the classes that need this.
    return import_module("euchre.records._pydantic").core_schema_of(kind)


class _PydanticField:
    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return pydantic_schema(cls)
