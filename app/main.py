"""The web application: `uvicorn app.main:app`."""

import asyncio
import gc
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from types import FrameType

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi_offline import FastAPIOffline

from app import machine
from app.compute.allowance import Allowance
from app.compute.kernels import loading
from app.compute.pool import Pool
from app.compute.sharing import Sharing
from app.folders import STATIC
from app.rooms.database import Database
from app.rooms.hub import Hub
from app.rooms.intake import Intake, Roster
from app.rooms.throttle import Throttle
from app.routes import (
    activities,
    explain,
    figures,
    lessons,
    marks,
    pages,
    paths,
    problems,
    reference,
    rooms,
    studies,
    surface,
    tables,
    train,
)
from app.routes.bodies import MOST_LARGE_BYTES
from app.routes.edge import Edge
from app.routes.errors import handle_errors
from app.settings import settings
from error_surface import __version__

SUBJECTS = (
    train,
    surface,
    studies,
    explain,
    figures,
    paths,
    problems,
    tables,
    lessons,
    rooms,
    activities,
    marks,
    pages,
    reference,
)
DESCRIPTION = """Train a neuron or a small network by gradient descent, and see its error surface.

Every example below runs as it stands: open one and press **Try it out**.

[Back to the lab](./)"""


def _on_stop_signal(action: Callable[[], None]) -> None:
    """uvicorn waits for open streams before it ends the lifespan, so they must hear sooner."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    for kind in (signal.SIGINT, signal.SIGTERM):
        if callable(earlier := signal.getsignal(kind)):

            def handle(
                number: int, frame: FrameType | None, earlier: Callable[..., object] = earlier
            ) -> None:
                loop.call_soon_threadsafe(action)
                earlier(number, frame)

            signal.signal(kind, handle)


def _load_kernels(pool: Pool) -> None:
    """While the server already answers. A request compiles what it needs if it comes first."""
    for _ in loading():
        if pool.stopping:
            return
    gc.freeze()  # numba's many objects would otherwise be walked at every full collection.


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    machine.allow_open_files()
    # A thread that comes back from a kernel or the database would wait 5 ms for the GIL each time.
    sys.setswitchinterval(0.0002)
    state, url = app.state, settings.database_url
    state.large_bodies = Allowance(MOST_LARGE_BYTES)
    state.pool = Pool()
    state.sharing = Sharing(state.pool)
    state.database = Database(url.get_secret_value() if url else None)
    state.hub = Hub(state.database)
    state.roster, state.intake = Roster(), Intake(state.database)
    state.code_throttle, state.password_throttle = Throttle(), Throttle()

    def end_streams() -> None:
        state.pool.stop()
        state.hub.close()

    _on_stop_signal(end_streams)
    kernels = threading.Thread(target=_load_kernels, args=(state.pool,))
    kernels.start()
    yield
    end_streams()
    state.pool.close()
    state.database.close()
    await asyncio.to_thread(kernels.join)


def create_app() -> FastAPI:
    app = FastAPIOffline(
        title="Error Surface",
        version=__version__,
        description=DESCRIPTION,
        lifespan=_lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        docs_url=None,
        redoc_url=None,
        static_url=reference.SWAGGER_FILES,
    )
    # In one list: a request finds its route sooner than through a router for each subject.
    app.router.routes += [route for subject in SUBJECTS for route in subject.router.routes]
    assets = pages.Assets(directory=STATIC, check_dir=False)
    app.mount("/static", GZipMiddleware(assets, compresslevel=6))
    handle_errors(app)
    app.add_middleware(Edge)
    return app


app = create_app()
