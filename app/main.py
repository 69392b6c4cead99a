"""The web application: `uvicorn app.main:app`."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline

from app import __version__
from app.compute.pool import Pool
from app.compute.sharing import Sharing
from app.engine.warm import warm_up
from app.folders import STATIC
from app.routes import explain, pages, problems, studies, surface, tables, train
from app.routes.errors import handle_errors

DESCRIPTION = """Train one neuron by gradient descent, and see the ground that it walks on.

Every example below runs as it stands: open one and press **Try it out**.

[Back to the lab](./)"""


def load_kernels() -> None:
    notice = "Compiling the engine for this machine. This takes about half a minute, once."
    warm_up(lambda: print(notice, file=sys.stderr, flush=True))


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    await asyncio.to_thread(load_kernels)
    gc.freeze()  # numba's many objects would otherwise be walked at every full collection.
    app.state.pool = Pool()
    app.state.sharing = Sharing(app.state.pool)
    yield
    app.state.pool.close()


def create_app() -> FastAPI:
    app = FastAPIOffline(
        title="Error Surface",
        version=__version__,
        description=DESCRIPTION,
        lifespan=_lifespan,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
    )
    for subject in (train, surface, studies, explain, problems, tables, pages):
        app.include_router(subject.router)
    assets = pages.Assets(directory=STATIC, check_dir=False)
    app.mount("/static", GZipMiddleware(assets, compresslevel=6))
    handle_errors(app)
    return app


app = create_app()
