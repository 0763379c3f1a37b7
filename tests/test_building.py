"""web/build.mjs, on a small page of its own."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from spit.server.page_files import read_page_files

ROOT = Path(__file__).parents[1]
NOTICE = {f"trouble.{key}": "Fish & <chips>" for key in ("notStarted", "notLoaded", "tooOld", "retry")}
PAGE = {
    "web/main.ts": 'import "./main.css"; import { shared } from "./shared"; shared(import("./later"));',
    "web/main.css": "a { color: red }",
    "web/shared.ts": 'export { default as shared } from "@some/library";',
    "web/later.ts": 'import "./later.css"; import { shared } from "./shared"; shared("later");',
    "web/later.css": "b { color: tan }",
    "web/platform/service-worker.ts": "",
    "web/shared.licence.txt": "Its parts are another's.",
    "web/art/card.svg": "<svg/>",
    "web/text/en.json": json.dumps(NOTICE),
    "node_modules/@some/library/package.json": '{"name": "@some/library", "version": "1.2.3"}',
    "node_modules/@some/library/index.js": "export default (text) => console.log(text);",
    "node_modules/@some/library/LICENSE": "Use it kindly.",
}


class Project:
    def __init__(self, folder: Path) -> None:
        self.folder, self.out = folder, folder / "src/spit/web"
        self.command = [
            shutil.which("node") or pytest.fail("Node is missing: run `make test`."),
            "web/build.mjs",
        ]
        self.change(PAGE)
        for name in ("build.mjs", "index.html", "manifest.webmanifest"):
            shutil.copy(ROOT / "web" / name, folder / "web")
        (folder / "node_modules/esbuild").symlink_to(ROOT / "node_modules/esbuild")

    def change(self, files: dict[str, str | None]) -> None:
        for name, text in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_text(text)

    def build(self) -> subprocess.CompletedProcess[str]:
        return subprocess.run(self.command, cwd=self.folder, capture_output=True, encoding="utf-8")

    def built(self) -> dict[str, str]:
        self.build().check_returncode()
        return {name: file.decode() for name, file in read_page_files(self.out).contents.items()}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_the_page_preloads_what_it_starts_with_and_has_one_style_sheet_and_its_licences(project):
    files = project.built()
    [shared], [later] = ([name for name in files if name.startswith(start)] for start in ("chunk", "later"))
    assert f'<link rel="modulepreload" href="static/{shared}">' in files["index.html"]
    assert later not in files["index.html"]
    assert files["main.css"] == "a{color:red}b{color:tan}\n"
    assert "@some/library 1.2.3\n\nUse it kindly." in files["licences.txt"]
    assert "Its parts are another's." in files["licences.txt"]


def test_a_new_language_is_one_file_and_what_is_deleted_leaves_the_build(project):
    assert "art/card.svg" in project.built()
    project.change({"web/text/de.json": json.dumps(NOTICE), "web/art/card.svg": None})
    files = project.built()
    assert "text/de.json" in files and "art/card.svg" not in files
    assert 'lang="de"' in files["index.html"]
    assert files["index.html"].count("<h1>Fish &#38; &#60;chips></h1>") == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"web/shared.ts": None}, 'Could not resolve "./shared"'),
        ({"web/main.css": "a { color red }"}, "A warning counts as an error"),
        ({"web/platform/service-worker.ts": "let let"}, "service-worker.ts"),
        ({"web/text/en.json": "{"}, "web/text/en.json is not JSON"),
        ({"web/text/de.json": "{}"}, "web/text/de.json lacks trouble.notStarted"),
        ({"node_modules/@some/library/LICENSE": None}, "@some/library is in the page, but has no licence"),
    ],
)
def test_a_faulty_page_is_not_written_and_the_last_line_says_what_to_run(project, change, cause):
    project.change(change)
    build = project.build()
    assert (build.returncode, project.out.exists()) == (1, False)
    assert cause in build.stderr and "`make page`" in build.stderr.splitlines()[-1]


def test_an_installer_whose_build_fails_is_not_sent_to_make(project):
    project.change({"web/shared.ts": None})
    project.command.append("--installing")
    assert project.build().stderr.endswith("and install again.\n")


def test_watching_rebuilds_with_source_maps_and_outlasts_a_mistake(project):
    # `cat` stands in for the server, and ends with its input.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = [*project.command, "--watch", "cat"]
    with subprocess.Popen(command, cwd=project.folder, encoding="utf-8", **pipes) as watcher:

        def wait_for(words):
            assert any(words in line for line in watcher.stdout)

        print("The server runs.", file=watcher.stdin, flush=True)
        wait_for("The server runs.")
        assert "web/main.ts" in (project.out / "main.js.map").read_text()
        project.change({"web/text/en.json": "{"})
        wait_for("was not built")
        project.change({"web/text/en.json": json.dumps(NOTICE | {"new": "text"})})
        wait_for("is rebuilt")
        assert '"new":"text"' in (project.out / "text/en.json").read_text()


def test_a_servers_page_has_none_of_the_pockets_texts(project):
    project.change({"web/text/en.json": json.dumps(NOTICE | {"home": "Here", "pocket.home": "There"})})
    project.build()
    assert json.loads((project.out / "text/en.json").read_text()) == NOTICE | {"home": "Here"}
