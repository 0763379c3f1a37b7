"""Every language has every text, and no text is left over."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import get_args

import pytest

from spit import Rules
from spit.match.lessons import LESSON_NAMES
from spit.protocol import ErrorCode

WEB = Path(__file__).parents[1] / "web"


def without_repeats(pairs):
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


CATALOGUES = {
    path.stem: json.loads(path.read_bytes(), object_pairs_hook=without_repeats)
    for path in WEB.glob("text/*.json")
}
ENGLISH = CATALOGUES["en"]
MODULES = [
    path
    for path in WEB.rglob("*.ts*")
    if path.suffixes in ([".ts"], [".tsx"]) and "wire" not in path.parts[-2:]
]
SOURCE = "\n".join(path.read_text("utf-8") for path in MODULES)
PAGE = (WEB / "index.html").read_text("utf-8")
WIRE = (WEB / "wire/types.ts").read_text("utf-8")
FAMILIES = {key.split(".")[0] for key in ENGLISH}
# Keys that the client puts together, such as `rank.${rank}`.
TEMPLATES = {
    text for text in re.findall(r"`(\w+\.[\w.]*\$\{[^`]*)`", SOURCE) if text.split(".")[0] in FAMILIES
}
PATTERNS = [re.compile(re.sub(r"\$\{[^}]*\}", r"([\\w-]+)", text.replace(".", r"\."))) for text in TEMPLATES]


def blanks(entry):
    forms = [entry] if isinstance(entry, str) else entry.values()
    return {name for form in forms for name in re.findall(r"\{(\w+)\}", form)}


def family(name):
    return {key.split(".")[1] for key in ENGLISH if key.startswith(f"{name}.")}


@pytest.mark.parametrize("language", CATALOGUES)
def test_a_language_has_the_same_texts_and_blanks_as_english(language):
    catalogue = CATALOGUES[language]
    assert {key: blanks(entry) for key, entry in catalogue.items()} == {
        key: blanks(entry) for key, entry in ENGLISH.items()
    }
    assert all(entry if isinstance(entry, str) else entry["other"] for entry in catalogue.values())


def test_no_suffix_is_glued_onto_a_name_in_hungarian():
    assert re.findall(r"\{\w*[nN]ame\}[-\w]+", json.dumps(CATALOGUES["hu"], ensure_ascii=False)) == []


def test_no_line_breaks_between_a_number_and_its_suffix_in_hungarian():
    assert re.findall(r"\d-\w+", json.dumps(CATALOGUES["hu"], ensure_ascii=False)) == []


def test_every_text_that_the_client_names_exists():
    named = set(re.findall(r'\bt\(\s*"([^"]+)"', SOURCE))
    named |= {key for key in re.findall(r'[?:] "(\w+\.[\w.]+)"', SOURCE) if key.split(".")[0] in FAMILIES}
    assert named - set(ENGLISH) == set()
    assert [pattern for pattern in PATTERNS if not any(map(pattern.fullmatch, ENGLISH))] == []


def test_no_text_is_unused():
    """A key that is put together counts as used only if each of its parts is known to the client."""
    words = {*re.findall(r"\w+", SOURCE + WIRE), *LESSON_NAMES}

    def is_used(key):
        matches = filter(None, (pattern.fullmatch(key) for pattern in PATTERNS))
        return (
            f'"{key}"' in SOURCE
            or f"{{{key}}}" in PAGE
            or (key.startswith("pocket.") and key.removeprefix("pocket.") in ENGLISH)
            or any(set(match.groups()) <= words for match in matches)
        )

    assert [key for key in ENGLISH if not is_used(key)] == []


def test_each_error_option_and_lesson_has_its_text():
    of_the_page = "offline no_answer no_socket stale_page cut_invitation other_site cannot_meet"
    assert family("error") == {*get_args(ErrorCode), *of_the_page.split()}
    assert family("option") == {*asdict(Rules()), "auto"} - {"game"}
    assert family("lesson") == set(LESSON_NAMES)
