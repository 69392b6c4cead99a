"""Programs that some tests need. Without one they skip, but never in CI."""

import os
import shutil

import pytest


def require(name, package, path=None):
    if found := shutil.which(name, path=path):
        return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(
        f"needs {name}: apt-get install {package}"
    )
    return None
