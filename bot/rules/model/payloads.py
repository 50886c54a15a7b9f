"""State whose type only one game knows, and how it is stored: under the key of its class."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar, get_args

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema


@dataclass(frozen=True)
class Payload:
    """A typed value that shared code carries for a game, such as its sheet or its notes on a seat.

    Each family has a base class. A class that declares a `key` can be stored wherever its base is.
    """

    key: ClassVar[str]

    @classmethod
    @cache
    def blank(cls) -> Self:
        """Returns the one with every field at its default. A board asks for it dozens of times."""
        return cls()


P = TypeVar("P", bound=Payload)


def _kinds(base: type[Payload]) -> dict[str, type[Payload]]:
    kinds = {base.key: base} if "key" in vars(base) else {}
    for subclass in base.__subclasses__():
        more = _kinds(subclass)
        assert kinds.keys().isdisjoint(more), f"two kinds of {base.__name__} share a key"
        kinds |= more
    return kinds


def _by_key(base: type[Payload], handler: GetCoreSchemaHandler) -> CoreSchema:
    fields = {
        key: core_schema.typed_dict_field(handler.generate_schema(kind), required=False)
        for key, kind in _kinds(base).items()
    }
    return core_schema.typed_dict_schema(fields, extra_behavior="forbid")


def _only_value(by_key: dict[str, Any]) -> Any:
    (payload,) = by_key.values()
    return payload


def _one_by_key(base: type[Payload], handler: GetCoreSchemaHandler) -> CoreSchema:
    schema = _by_key(base, handler)
    keyed = core_schema.plain_serializer_function_ser_schema(lambda one: {one.key: one}, return_schema=schema)
    return core_schema.no_info_after_validator_function(_only_value, schema, serialization=keyed)


AnyKind = Annotated[P, GetPydanticSchema(_one_by_key)]
"""One payload of a family, stored as `{key: fields}`."""

ByKey = Annotated[
    Mapping[str, P], GetPydanticSchema(lambda hint, handler: _by_key(get_args(hint)[1], handler))
]
"""At most one payload of each kind in a family, by key."""
