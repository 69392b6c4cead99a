"""Lessons, and their automatic checks."""

from fastapi import HTTPException, Request, Response

from app.compute.limits import limit_work
from app.compute.pool import Job
from app.compute.problems import run_of
from app.engine.run import run_cost
from app.export.encode import as_json
from app.lessons.check import check
from app.lessons.library import load_lessons
from app.routes.bodies import api_router
from app.routes.replies import alone, whole
from app.schemas.experiment import Experiment
from app.schemas.lessons import Check, Lessons

router = api_router("Lessons")
# A check is not sliced, so it gets only this share of the usual limit on work.
CHECK_SHARE = 0.002


def _all() -> Job:
    lessons, faults = yield from load_lessons()
    yield as_json({"lessons": [loaded.lesson for loaded in lessons.values()], "faults": faults})


def _check(name: str, step: int, attempt: Experiment) -> Job:
    loaded = (yield from load_lessons())[0].get(name)
    if not loaded or not 0 <= step < len(loaded.source.step) or not loaded.source.step[step].goal:
        raise HTTPException(404, "there is no such lesson, or that step of it has no task")
    run = run_of(attempt)
    limit_work(run_cost(run.landscape, run.training), "steps", "steps", CHECK_SHARE)
    yield as_json(check(loaded.source.step[step], loaded.lesson.steps[step].experiment, attempt))


@router.get("/lessons", response_model=Lessons)
async def list_lessons(request: Request) -> Response:
    """Every lesson, with its figures computed."""
    return await whole(request, alone(request, _all()))


@router.post("/lessons/{name}/steps/{step}/check", response_model=Check)
async def check_step(name: str, step: int, attempt: Experiment, request: Request) -> Response:
    """Whether an experiment solves a step's task. Steps are counted from 0."""
    return await whole(request, alone(request, _check(name, step, attempt)))
