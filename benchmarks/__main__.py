"""Time every part, or those named, and print Markdown tables."""

import argparse
import importlib
import platform
import secrets

import numpy as np

from error_surface.work import CORES

PARTS = {
    "runs": "engine",
    "surfaces": "engine",
    "maps": "engine",
    "network_runs": "networks",
    "network_maps": "networks",
    "prices": "prices",
    "requests": "api",
    "streams": "api",
    "endpoints": "api",
    "files": "files",
    "page": "page",
    "first_use": "first_use",
    "features": "features",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=", ".join(PARTS))
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10_000), help="default: fresh"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"Seed {arguments.seed}; {CORES} cores; Python {platform.python_version()}")
    for part in arguments.parts or PARTS:
        module = importlib.import_module(f"benchmarks.{PARTS[part]}")
        getattr(module, part)(np.random.default_rng([arguments.seed, list(PARTS).index(part)]))


if __name__ == "__main__":
    main()
