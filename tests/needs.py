"""Programs that some tests run."""

import os
import shutil

import pytest


def program(name, packages, *folders):
    """Its path. Without it the test is skipped, and in CI it fails."""
    path = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"], "/usr/sbin"]))
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{name} is missing: sudo apt-get install {packages}")
    return path
