"""The API's own documentation page, with nothing loaded from elsewhere."""

import base64
import hashlib
import re

from fastapi import APIRouter, Request, Response
from fastapi.openapi.docs import get_swagger_ui_html

from app.routes.edge import POLICY

router = APIRouter(include_in_schema=False)
SWAGGER_FILES = "/swagger"


@router.get("/docs")
async def docs(request: Request) -> Response:
    root = request.scope.get("root_path", "")
    page = get_swagger_ui_html(
        openapi_url=f"{root}/openapi.json",
        title="API · Error Surface",
        swagger_js_url=f"{root}{SWAGGER_FILES}/swagger-ui-bundle.js",
        swagger_css_url=f"{root}{SWAGGER_FILES}/swagger-ui.css",
        swagger_favicon_url=f"{root}/static/icon.svg",
        swagger_ui_parameters={"validatorUrl": None},
    )
    # The policy admits the page's one inline script, by its hash.
    (script,) = re.findall(rb"<script>(.*?)</script>", page.body, re.DOTALL)
    digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
    page.headers["Content-Security-Policy"] = POLICY.replace(
        "script-src", f"script-src 'sha256-{digest}'"
    )
    return page
