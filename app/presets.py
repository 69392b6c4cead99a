"""The named experiments in `presets.toml`."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from app.schemas.experiment import Preset
from app.settings import settings

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _within_limits() -> Iterator[Preset]:
    """Under lowered limits, a preset takes fewer steps, or is left out for its size."""
    for preset in _FILE["preset"]:
        experiment = preset["experiment"]
        rows = experiment["problem"]["inputs"]
        if "steps" in experiment:
            experiment["steps"] = min(experiment["steps"], settings.max_steps)
        if len(rows) <= settings.max_rows and len(rows[0]) <= settings.max_inputs:
            yield Preset.model_validate(preset)


PRESETS = list(_within_limits())
