"""The pages' shell, and the files that it loads."""

import json
import mimetypes
import os
from functools import lru_cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates
from jinja2.utils import htmlsafe_json_dumps
from starlette.types import Scope

from app.compute.kernels import is_compiling
from app.folders import STATIC, TEMPLATES
from app.presets import PRESETS
from app.routes.edge import FRAMED_POLICY
from app.settings import settings
from error_surface.schemas.problem import MOST_LAYERS, MOST_NETWORK_WEIGHTS, MOST_UNITS

router = APIRouter(include_in_schema=False)
_templates = Jinja2Templates(TEMPLATES)
_NEEDS = STATIC / "needs.json"
_PRESETS_JSON = htmlsafe_json_dumps(
    [preset.model_dump() for preset in PRESETS], separators=(",", ":")
)
# Python would take these from Windows' registry, where .js may be text/plain: a blank page.
FILE_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
}
for _suffix, _media_type in FILE_TYPES.items():
    mimetypes.add_type(_media_type, _suffix)


class Assets(StaticFiles):
    """The bundle. Pages ask for its files by addresses that change with their content."""

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        response = super().file_response(full_path, stat_result, scope, status_code)
        versioned = scope["query_string"] or "-" in os.path.basename(full_path)  # noqa: PTH119
        response.headers["Cache-Control"] = (
            "max-age=31536000, immutable" if versioned else "no-cache"
        )
        return response


@lru_cache(maxsize=16)
def _shell(name: str, title: str, root: str, compiling: bool, _built_at: int) -> str:
    """A page's HTML, which is made again only after a build."""

    def asset(file: str) -> str:
        return f"{root}/static/{file}?v={(STATIC / file).stat().st_mtime_ns:x}"

    context = {
        "name": name,
        "title": title,
        "needs": json.loads(_NEEDS.read_bytes()),
        "root": root,
        "compiling": compiling,
        "asset": asset,
        "presets_json": _PRESETS_JSON,
        "limits": settings,
        "network": {"layers": MOST_LAYERS, "units": MOST_UNITS, "weights": MOST_NETWORK_WEIGHTS},
    }
    return _templates.get_template("page.html").render(context)


def page(request: Request, name: str, title: str = "") -> Response:
    root = request.scope.get("root_path", "").rstrip("/")
    shell = _shell(name, title, root, is_compiling(), _NEEDS.stat().st_mtime_ns)
    return HTMLResponse(shell, headers={"Cache-Control": "no-cache"})


@router.get("/")
async def lab(request: Request) -> Response:
    return page(request, "lab")


@router.get("/lessons")
async def lessons(request: Request) -> Response:
    return page(request, "lessons", "Lessons")


@router.get("/workshop")
async def workshop(request: Request) -> Response:
    return page(request, "workshop", "Workshop")


@router.get("/join")
@router.get("/join/{code}")
async def join_page(request: Request) -> Response:
    return page(request, "join", "Join a workshop")


@router.get("/embed")
async def embed(request: Request) -> Response:
    response = page(request, "embed", "Figure")
    response.headers["Content-Security-Policy"] = FRAMED_POLICY
    return response


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}
