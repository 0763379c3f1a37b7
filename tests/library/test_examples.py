"""The examples in docstrings and in the docs do what they say."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def with_examples(folder, pattern, sign=">>> "):
    paths = sorted((ROOT / folder).rglob(pattern))
    return [path.relative_to(ROOT / folder) for path in paths if sign in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("path", with_examples("src", "*.py"), ids=str)
def test_a_modules_docstrings(path):
    module = importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    results = doctest.testmod(module, optionflags=FLAGS)
    assert results.attempted and not results.failed


@pytest.mark.parametrize("path", with_examples("docs", "*.md"), ids=str)
def test_a_pages_python(path):
    results = doctest.testfile(str(ROOT / "docs" / path), False, optionflags=FLAGS, encoding="utf-8")
    assert results.attempted and not results.failed


@pytest.mark.parametrize("path", with_examples("docs", "*.md", "```console"), ids=str)
def test_a_pages_commands(path, folder, spit):
    page = (ROOT / "docs" / path).read_text(encoding="utf-8")
    (folder / "tests").symlink_to(ROOT / "tests")
    for source, name in re.findall(r"(?s)```python\n(# (\w+\.py)\n.*?)```", page):
        (folder / name).write_text(source)
    commands = re.findall(r"(?ms)^\$ spit (.*?)\n(.*?)(?=^\$ |^```)", page)
    assert commands
    for line, shown in commands:
        printed = spit(line).stdout
        assert doctest.OutputChecker().check_output(shown.rstrip() + "...", printed, FLAGS), printed


@pytest.mark.parametrize(
    "path",
    sorted(path for folder in (".", "benchmarks", "docs") for path in (ROOT / folder).glob("*.md")),
    ids=lambda path: str(path.relative_to(ROOT)),
)
def test_a_pages_links_lead_somewhere(path):
    def headings(page):
        titles = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}

    links = re.findall(r'(?:\]\(|src=")(?!http)([^#)"]*)#?([^)"]*)', path.read_text(encoding="utf-8"))
    targets = [(path.parent / file if file else path, heading) for file, heading in links]
    assert [
        one for one in targets if not one[0].exists() or (one[1] and one[1] not in headings(one[0]))
    ] == []
