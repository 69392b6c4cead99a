"""Settings, each read from an `ERROR_SURFACE_*` environment variable."""

from pydantic import PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """The server's limits."""

    model_config = SettingsConfigDict(env_prefix="ERROR_SURFACE_")

    max_rows: PositiveInt = 100_000
    max_inputs: PositiveInt = 64
    max_cells: PositiveInt = 1_500_000
    max_body_bytes: PositiveInt = 32 * 2**20
    max_steps: PositiveInt = 1_000_000
    max_resolution: PositiveInt = 1024
    max_reply_numbers: PositiveInt = 5_000_000
    max_work: PositiveFloat = 5e10
    max_waiting: PositiveInt = 128
    cache_bytes: PositiveInt = 256 * 2**20


settings = Settings()
