"""Declaring an option of a variant, with all that a form or a check needs to know of it."""

from collections.abc import Callable, Iterable
from inspect import get_annotations
from typing import Any, Final, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import attrs

from euchre._support.caching import memoized
from euchre._support.checks import brief, check_bounds, check_choice, check_int, check_type
from euchre._support.hints import members, values_of
from euchre.cards import Card
from euchre.errors import EuchreError

T = TypeVar("T")
Need: TypeAlias = str | Callable[[Any], object]

# Any other game may take up an option of `UpcardGame` by declaring it.
UPCARD_OPTIONS: Final[list["attrs.Attribute[Any]"]] = []
_FACTS: Final = "euchre"
_TOO_MANY_TO_LIST: Final[dict[object, Any]] = {t: (t,) for t in (int, float, str, Card, tuple)}


def field(
    default: T,
    label: str | None = None,
    help: str | None = None,
    *,
    choices: Iterable[T] | None = None,
    minimum: int | None = None,
    maximum: int | Callable[[Any], int] | None = None,
    needs: Need | tuple[Need, ...] | None = None,
) -> T:
    """Declare an option in an `@attrs.frozen(kw_only=True)` variant. Its values are then checked.

    Its annotation says what it may hold. `choices`, `minimum` and `maximum` narrow that, and
    `maximum` may be a function of the variant. `needs` says what it takes to have an effect: a
    function of the variant that must be true, a name that some stage `reads`, or a tuple of those.
    What you leave out is taken from the option of the same name in a base class.
    """
    needs = (needs,) if isinstance(needs, str) or callable(needs) else needs
    if minimum is not None:
        check_int("minimum", minimum)
    if isinstance(default, int | float):
        check_bounds("the default", default, minimum, None if callable(maximum) else maximum)
    if (few := choices and (*choices,)) and default not in (*few, attrs.NOTHING):
        raise EuchreError(f"the default, {default!r}, is not among the choices")
    facts: dict[str, object] = {"label": label, "help": help, "choices": few}
    facts |= {"minimum": minimum, "maximum": maximum, "needs": needs}
    given = {name: fact for name, fact in facts.items() if fact is not None}
    return attrs.field(default=default, validator=_check, metadata={_FACTS: given})


@attrs.frozen(kw_only=True)
class Option:
    """All that a class and its bases say about one field."""

    default: Any = None
    allowed: tuple[Any, ...]  # Values, and types such as `int`.
    shapes: tuple[tuple[Any, ...], ...] = ()  # Of its tuples: an option for each item, or `...`.
    label: str = ""
    help: str = ""
    choices: tuple[Any, ...] | None
    minimum: int | None = None
    maximum: int | Callable[[Any], int] | None = None
    needs: tuple[Need, ...] = ()

    @property
    def kind(self) -> Any:
        """The type of its values, apart from `None`. It is `object` if there is no telling."""
        whole = [each for each in self.allowed if isinstance(each, type)]
        return [*whole, *(type(each) for each in self.allowed if each is not None), object][0]

    def holds(self, value: object) -> bool:
        """Whether a value is allowed. 1 is not `True`, but will do for 1.0."""
        if type(value) is tuple and self.shapes:
            return any(all(map(Option.holds, items, value)) for items in self.items(len(value)))
        alike = (object, type(value), float if type(value) is int else object)
        return any(
            each in alike or (type(each) in alike and each == value) for each in self.allowed
        )

    def items(self, count: int) -> list[tuple["Option", ...]]:
        """For each way that it may be a tuple of this length, what each item may be."""
        shapes = [shape[:1] * count if ... in shape else shape for shape in self.shapes]
        return [shape for shape in shapes if len(shape) == count]

    def maximum_in(self, variant: object) -> int | None:
        return self.maximum(variant) if callable(self.maximum) else self.maximum


def _check(owner: object, attribute: "attrs.Attribute[Any]", value: Any) -> None:
    if value is attribute.default and not callable(attribute.metadata[_FACTS].get("maximum")):
        return
    name, option = attribute.name, options_of(type(owner))[attribute.name]
    if not option.holds(value):
        if type(value) not in map(type, option.allowed):
            check_int(name, value) if option.kind is int else check_type(name, value, option.kind)
        if not option.choices:
            raise EuchreError(f"the annotation of {name} does not allow {brief(value)}")
        check_choice(name, value, option.choices)
    for number in value if type(value) is tuple else [value]:
        if type(number) in (int, float):
            check_bounds(name, number, option.minimum, option.maximum_in(owner))


def declarations(kind: type) -> dict[str, list["attrs.Attribute[Any]"]]:
    """Each field, wherever it is declared, from this class back to the first that has it."""
    declared: dict[str, list[attrs.Attribute[Any]]] = {}
    for base in reversed(kind.__mro__):
        for each in vars(base).get("__attrs_attrs__", ()):
            if not each.inherited:
                declared.setdefault(each.name, []).insert(0, each)
    for each in UPCARD_OPTIONS:
        if each not in declared.get(each.name, [each]):
            declared[each.name].append(each)
    return declared


@memoized
def options_of(kind: type) -> dict[str, Option]:
    """Each field's facts. One that `field` did not declare has only a name and a type."""
    options, declared = {}, declarations(kind)
    for name, fields in declared.items():
        stated = [each for each in fields if _FACTS in each.metadata]
        if any(each.type is None for each in stated):  # attrs would drop the annotated ones.
            raise TypeError(f"the option {name} needs an annotation, as in {name}: int")
        facts: dict[str, Any] = {"label": name.strip("_").replace("_", " ").capitalize()}
        for each in reversed(stated):
            facts |= each.metadata[_FACTS]
        for other in (declared.keys() & facts.get("needs", ())) - {name}:
            raise EuchreError(f"{name} needs an option: write needs=lambda game: game.{other}")
        if "choices" in facts:
            option = Option(allowed=facts["choices"], choices=None)
        else:
            # To declare one of a few words again as `str` does not allow every word.
            own, *bases = [_allowing(_hint(kind, each)) for each in stated or fields[:1]]
            option = next((each for each in (own, *bases) if each.choices), own)
        options[name] = attrs.evolve(option, default=fields[0].default, **facts)
    return options


def _allowing(hint: object) -> Option:
    values = values_of(hint, _TOO_MANY_TO_LIST)
    allowed = tuple(object if v is ... else tuple if type(v) is tuple else v for v in values)
    tuples = [get_args(each) for each in members(hint) if get_origin(each) is tuple]
    shapes = tuple(tuple(p if p is ... else _allowing(p) for p in parts) for parts in tuples)
    choices = None if any(isinstance(value, type) for value in allowed) else allowed
    return Option(allowed=allowed, shapes=shapes, choices=choices)


def _hint(kind: type, attribute: "attrs.Attribute[Any]") -> object:
    hint: object = attribute.type
    if not isinstance(hint, str):
        return hint
    # It is read alone, since another may be for type checkers only.
    home = next(base for base in kind.__mro__ if attribute.name in get_annotations(base))
    alone = type("Hint", (), {"__annotations__": {"it": hint}, "__module__": home.__module__})
    try:
        return get_type_hints(alone)["it"]
    except NameError:
        return object if attribute.default is None else type(attribute.default)
