"""Things made to order: generated rows, and code that repeats a run."""

from typing import Annotated, Literal

from pydantic import Field

from app.schemas.base import Reply, Request, Seed
from app.schemas.experiment import Experiment
from app.settings import settings


class GenerateRequest(Request):
    """`POST /api/generate` takes this, and gives an Experiment."""

    kind: Literal["line", "clusters", "trap"]
    """A noisy line, two clusters, or a random problem whose start is verified to be trapped."""
    seed: Seed = 0
    rows: Annotated[int, Field(ge=2, le=settings.max_rows)] = min(20, settings.max_rows)
    """For `line` and `clusters`; a trap has 4 to 7."""


class CodeRequest(Request):
    experiment: Experiment
    language: Literal["curl", "httpx", "numpy", "torch"]


class Code(Reply):
    """`POST /api/code`: a program that repeats the run and prints its result as JSON."""

    code: str
