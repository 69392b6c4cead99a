"""The named experiments in `presets.toml`."""

import tomllib
from pathlib import Path

from app.schemas.experiment import Preset

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PRESETS = [Preset.model_validate(preset) for preset in _FILE["preset"]]
