"""pydantic's messages, reworded where they do not say what would be valid."""

import difflib
import re
from collections.abc import Mapping, Sequence
from typing import Any, get_args

from fastapi import Request
from pydantic import BaseModel


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _fields_at(request: Request, place: Sequence[str | int]) -> list[str]:
    dependant = request.scope["route"].dependant
    parameters = dependant.body_params if place[0] == "body" else dependant.query_params
    model = _model_in(parameters[0].field_info.annotation) if parameters else None
    for name in place[1:]:
        if model and isinstance(name, str):
            model = _model_in(getattr(model.model_fields.get(name), "annotation", None))
    return list(model.model_fields) if model else []


def in_plain_words(request: Request, fault: Mapping[str, Any]) -> str:
    kind, place = fault["type"], fault["loc"]
    if kind == "extra_forbidden" and (fields := _fields_at(request, place[:-1])):
        close = difflib.get_close_matches(place[-1][:100], fields, n=1)
        guess = f" Did you mean {close[0]}?" if close else ""
        return f"Unknown field.{guess} The fields here are {', '.join(fields)}"
    if kind in ("model_type", "model_attributes_type") and (fields := _fields_at(request, place)):
        return f"Input should be an object with the fields {', '.join(fields)}"
    if kind == "list_type" and place[-2:-1] == ("inputs",):
        return "Each row is a list, even with one input: [[1], [2]]"
    message = fault["msg"].removeprefix("Value error, ")
    return re.sub(r"\d{20,}", lambda digits: f"{float(digits[0]):g}", message)
