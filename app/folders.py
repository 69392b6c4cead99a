"""Where the page's files are: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_INSTALLED = (_PACKAGE / "templates").is_dir()

TEMPLATES = _PACKAGE / "templates" if _INSTALLED else _PACKAGE.parent / "templates"
STATIC = _PACKAGE / "static" if _INSTALLED else _PACKAGE.parent / "static" / "dist"
