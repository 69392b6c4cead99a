"""What all requests and results have in common."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self, TypeVar, dataclass_transform

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, ValidationError, with_config
from pydantic._internal._model_construction import ModelMetaclass

from error_surface import arrays
from error_surface.schemas.wording import in_plain_words

T = TypeVar("T")
# Between these sizes, products of a few numbers neither overflow nor vanish.
SMALLEST, LARGEST = 1e-100, 1e100
MOST_SHOWN = 20

Number = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-LARGEST, le=LARGEST)]
Positive = Annotated[Number, Field(gt=0)]
Numbers = Annotated[list[Number], Field(min_length=1, fail_fast=True)]
Count = Annotated[int, Field(ge=1, le=2**53 - 1)]
Seed = Annotated[int, Field(ge=0, le=2**53 - 1)]
Changes = dict[str, Any]


def _in_json(form: Any) -> GetPydanticSchema:
    return GetPydanticSchema(lambda _, handler: handler(form))


# Results hold NumPy arrays, which are lists in JSON.
Vector = Annotated[arrays.Floats, _in_json(list[float])]
Matrix = Annotated[arrays.Floats, _in_json(list[list[float]])]
IntVector = Annotated[arrays.Ints, _in_json(list[int])]
IntMatrix = Annotated[arrays.Ints, _in_json(list[list[int]])]


class InputError(ValueError):
    """Input that cannot be used. The message says what would be valid."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field, self.message = field, message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


def plain(value: Any) -> Any:
    """Arrays and data frames as the lists that a request holds."""
    if hasattr(value, "__array__"):
        return np.asanyarray(value).tolist()  # A masked entry becomes None.
    if isinstance(value, range):
        return list(value)  # This fails at once if it cannot fit.
    if isinstance(value, list | tuple):
        return [item if type(item) is float else plain(item) for item in value]
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    return value


class _Abridged(list[Any]):
    def __repr__(self) -> str:
        if len(self) <= MOST_SHOWN:
            return super().__repr__()
        return f"{repr(self[:3])[:-1]}, … {len(self) - 3:,} more]"


class _Friendly(ModelMetaclass):
    """A call from Python takes arrays, and raises one `InputError`. JSON does not come this way."""

    def __call__(cls: Any, *unnamed: Any, **fields: Any) -> Any:  # noqa: N805
        if unnamed:
            first = ", ".join(f"{name}=…" for name in list(cls.model_fields)[:2])
            raise InputError(
                cls.__name__, f"give each field by name, as in {cls.__name__}({first})"
            )
        try:
            request = super().__call__(**cls.from_python(fields))
        except ValidationError as error:
            # A misspelt field is also a missing one, and the misspelling says more.
            fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
            place = ".".join(map(str, fault["loc"])) or cls.__name__
            raise InputError(place, in_plain_words(cls, fault)) from None
        request.check()
        return request


class Request(BaseModel, metaclass=_Friendly):
    """Refuses unknown fields, so that a typo never passes silently."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @classmethod
    def from_python(cls, fields: dict[str, Any]) -> dict[str, Any]:
        made = {}
        for name, value in fields.items():
            try:
                made[name] = plain(value)
            except (MemoryError, OverflowError):
                raise InputError(name, "it has more numbers than fit in memory") from None
        return made

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        """Defaults are left out, and long lists cut short."""
        for name, field in type(self).model_fields.items():
            if (value := getattr(self, name)) != field.default:
                yield name, _Abridged(value) if isinstance(value, list) else value

    def check(self) -> None:
        """Raise `InputError` if the fields do not agree with each other."""

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with valid `changes` merged in, at any depth."""
        merged = {
            name: old.changed(value)
            if isinstance(old := getattr(self, name), Request) and isinstance(value, Mapping)
            else value
            for name, value in changes.items()
        }
        return self.model_copy(update=merged)


@dataclass_transform(frozen_default=True)
def result(kind: type[T]) -> type[T]:
    """A frozen dataclass whose fields are all present in JSON; a missing figure is null."""
    config = ConfigDict(
        use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )
    return with_config(config)(dataclass(frozen=True, eq=False)(kind))
