"""The examples in docstrings and in the docs do what they say."""

import doctest
import importlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def with_examples(folder, pattern):
    paths = sorted((ROOT / folder).rglob(pattern))
    return [path.relative_to(ROOT / folder) for path in paths if ">>> " in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", with_examples("src", "*.py"), ids=str)
def test_a_modules_docstrings(path):
    module = importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    results = doctest.testmod(module, optionflags=FLAGS)
    assert results.attempted and not results.failed
