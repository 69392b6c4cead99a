"""Taking a run apart: one step by the chain rule, or all of it as code."""

from typing import Annotated

import numpy as np
from fastapi import Request, Response

from app.compute.limits import limit_reply
from app.compute.pool import Job
from app.compute.problems import landscape_of, run_of
from app.engine import InputError
from app.engine.curvature import curvature_of
from app.engine.explain import replay, row_columns
from app.export.code import write_code
from app.export.encode import as_json, as_records
from app.routes.bodies import api_router
from app.routes.examples import EXPERIMENT, example
from app.routes.replies import alone, answer, whole
from app.schemas.explain import ExplainRequest, Explanation
from app.schemas.recipes import Code, CodeRequest

router = api_router("Taking a run apart")


def _explain(body: ExplainRequest) -> Job:
    batch = update = None
    match body:
        case ExplainRequest(experiment=None, step=None) if body.problem and body.weights:
            landscape = landscape_of(body.problem)
            w = landscape.trained("weights", body.weights)
        case ExplainRequest(problem=None, weights=None, step=int(step)) if body.experiment:
            run = run_of(body.experiment)
            landscape = run.landscape
            w, batch, update = yield from replay(landscape, run.training, step)
        case _:
            field = "step" if body.experiment else "weights"
            raise InputError(field, "give either problem and weights, or experiment and step")

    listed = batch if body.batch_only and batch is not None else np.arange(len(landscape.x))
    first, past_last = body.rows or (0, len(listed))
    if first > past_last:
        raise InputError("rows", "rows is [first, past_last], with first the lower")
    rows = listed[first:past_last]
    limit_reply(
        len(rows) * (8 + 3 * len(landscape.held)), "rows", "ask for a shorter range of rows"
    )
    loss, gradient, hessian = (values[0] for values in landscape.shapes(w[None]))
    yield as_json(
        {
            "weights": landscape.expand(w),
            "loss": loss,
            "gradient": gradient,
            "hessian": hessian,
            **vars(curvature_of(hessian)),
            "rows": as_records(row_columns(landscape, w, rows)),
            "row_count": len(listed),
            "batch": None if batch is None or body.batch_only else landscape.rows[batch],
            "update": update,
        }
    )


def _code(body: CodeRequest, url: str) -> Job:
    for item in write_code(body.experiment, body.language, url):
        yield as_json({"code": item}) if isinstance(item, str) else item


@router.post("/explain", response_model=Explanation)
async def explain(
    body: Annotated[ExplainRequest, example(experiment=EXPERIMENT, step=3)], request: Request
) -> Response:
    """The chain rule in numbers, for every row, and the update that follows from it."""
    return await answer(request, _explain(body))


@router.post("/code", response_model=Code)
async def code(
    body: Annotated[CodeRequest, example(experiment=EXPERIMENT, language="numpy")], request: Request
) -> Response:
    """A program that repeats the run."""
    return await whole(request, alone(request, _code(body, str(request.url_for("train")))))
