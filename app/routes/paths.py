"""Someone's own path: read, measured and checked."""

from typing import Annotated

from fastapi import Query, Request, Response
from pydantic import Field

from app.compute.limits import limit_work
from app.compute.models import model_of
from app.compute.pool import Job
from app.routes.bodies import api_router
from app.routes.examples import EXPERIMENT, example
from app.routes.replies import answer
from app.routes.tables import LIMITS, file_body, reply_about_file
from app.schemas.base import Reply
from app.settings import settings
from error_surface.analysis import own_paths
from error_surface.analysis.check.path import PathCheck, check_cost, check_path, checked_path
from error_surface.analysis.own_data import ReadOptions
from error_surface.analysis.own_paths import NamedPath, PathLosses
from error_surface.encoding import as_json
from error_surface.schemas import base
from error_surface.schemas.experiment import OfExperiment, OfProblem
from error_surface.schemas.path import path_of

router = api_router("Your own path")
PATH = [[1.2, -2.3], [1.19, -2.29]]
Row = Annotated[list[Annotated[float, Field(strict=True)]], Field(fail_fast=True)]


class OfPath(base.Request):
    path: Annotated[list[Row], Field(fail_fast=True)]
    """A whole weight vector for each step, the start first."""


class CheckRequest(OfPath, OfExperiment):
    step: Annotated[list[int], Field(fail_fast=True)] | None = None
    """The number of each row's step. Left out, they are those that the experiment records."""


class PathLossesRequest(OfPath, OfProblem):
    """`POST /api/path-losses` takes this."""


class PathsOptions(ReadOptions):
    weights: Annotated[int, Field(ge=1, le=1024)] = 2
    """How many weights each step has."""


class FoundPaths(Reply):
    paths: list[NamedPath]


def _check(body: CheckRequest) -> Job:
    experiment, model = body.experiment, model_of(body.experiment.problem)
    path = checked_path(model, experiment, body.path, body.step)
    # The right run may be followed twice, in float64 and in float32, and a mistake once.
    work = check_cost(model, experiment, path)
    limit_work(work, "path", "the number of steps, by sending only the first ones", share=1 / 3)
    yield as_json((yield from check_path(model, experiment, path, settings.max_work / 3)))


def _losses(body: PathLossesRequest) -> Job:
    model = model_of(body.problem)
    limit_work(len(body.path) * own_paths.loss_cost(model), "path", "the number of steps or rows")
    weights = path_of("path", body.path, len(model.held)).weights
    yield as_json((yield from own_paths.path_losses(model, weights)))


def _read(data: bytes, options: PathsOptions) -> Job:
    reading = ReadOptions(**options.model_dump(exclude={"weights"})).for_reader()
    paths = yield from own_paths.read_paths(data, options.weights, reading, LIMITS)
    yield as_json({"paths": paths})


@router.post("/check", response_model=PathCheck)
async def check(
    body: Annotated[CheckRequest, example(experiment=EXPERIMENT, path=PATH)], request: Request
) -> Response:
    """Say where a path first departs from the experiment's own run, and by which mistake.

    Without a `start`, the run begins where the path does; without `steps`, it is as long.
    """
    return await answer(request, _check(body))


@router.post("/path-losses", response_model=PathLosses)
async def measure_path(
    body: Annotated[PathLossesRequest, example(problem=EXPERIMENT["problem"], path=PATH)],
    request: Request,
) -> Response:
    """The error at each row of a path."""
    return await answer(request, _losses(body))


@router.post(
    "/paths", response_model=FoundPaths, openapi_extra=file_body("w1,w2\n1.2,-2.3\n1.19,-2.29\n")
)
async def read_paths(options: Annotated[PathsOptions, Query()], request: Request) -> Response:
    """Read a table of weights, which may also have columns of steps, errors and `run`."""
    data = await request.body()
    return await reply_about_file(request, data, _read(data, options))
