"""Public evaluation data, which keeps its own licences and so lives beside the checkout."""

import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
_DATA = Path(os.environ.get("EVALUATION_DATA") or REPOSITORY.parent / "shared" / "data")


def shared_data(name):
    if not (_DATA / name).exists():
        pytest.skip(f"the data set {name} is not in {_DATA}")
    return _DATA / name
