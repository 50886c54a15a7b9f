import os

import pytest


def need(is_there, what):
    """Skips a test whose program is missing; but CI installs them all, so there a skip would hide a fault."""
    if not is_there:
        (pytest.fail if os.environ.get("HIGHCARD_TEST_EVERYTHING") else pytest.skip)(f"needs {what}")
