"""Marks the page's tests that `make test-site` also runs against the pocket edition."""

from importlib import import_module
from pathlib import Path


def both_editions(test):
    """For a test that needs one device, and only `url`, `table`, `store` and the clock of its `server`.

    A table from a prepared position is never stored, so in the pocket it doesn't outlast a reload.
    """
    test.shared_by = both_editions
    return test


def also_between_pockets(test):
    """For a test of several browsers at one table. The first to visit is its host, and so must stay."""
    test.shared_by = also_between_pockets
    return test


def marked(mark):
    """The tests that have this mark, by name."""
    tests = {
        name: test
        for path in sorted(Path(__file__).parents[1].glob("browser/test_*.py"))
        for name, test in vars(import_module(f"tests.browser.{path.stem}")).items()
        if name.startswith("test_") and getattr(test, "shared_by", None) is mark
    }
    assert tests
    return tests
