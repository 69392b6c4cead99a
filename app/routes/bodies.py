"""Reading request bodies: bounded in size, and parsed by a reader that is bounded in depth."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import from_json

from app.schemas.base import Refusal
from app.settings import settings


class _Request(Request):
    async def body(self) -> bytes:
        # FastAPI's own limit answers in plain text, without saying what the limit is.
        if not hasattr(self, "_body"):
            parts, size = [], int(self.headers.get("content-length", 0))
            if size <= settings.max_body_bytes:
                size = 0
                async for part in self.stream():
                    parts.append(part)
                    if (size := size + len(part)) > settings.max_body_bytes:
                        break
            if size > settings.max_body_bytes:
                limit = f"{settings.max_body_bytes / 2**20:.3g} MB"
                raise HTTPException(
                    413, f"the body is over the limit of {limit}; send fewer rows or inputs"
                )
            self._body = b"".join(parts)
        return self._body

    async def json(self) -> Any:
        try:
            value = from_json((await self.body()).removeprefix(b"\xef\xbb\xbf"))
        except ValueError as error:
            raise HTTPException(422, f"the body is not valid JSON: {error}") from error
        self.scope["has_experiment"] = isinstance(value, dict) and "experiment" in value
        return value


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_bounded(request: Request) -> Response:
            return await handle(_Request(request.scope, request.receive))

        return handle_bounded


def api_router(tag: str) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": Refusal, "description": "Refused, with the cause"},
        503: {"model": Refusal, "description": "Busy; try again after `Retry-After` seconds"},
    }
    return APIRouter(prefix="/api", tags=[tag], route_class=_Route, responses=refusals)
