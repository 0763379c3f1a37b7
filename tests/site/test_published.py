"""What the site says of itself: to a chat app, of where friends meet, and of the work of others in it."""

import html
import json
import re

from scripts.site.assemble import assemble
from scripts.site.meeting import Meeting
from tests.support.file_server import engine_of
from tests.support.pocket import in_worker

SHIPPED = """
import os, site, sys, zipfile
paths = [*zipfile.ZipFile("/lib/packages.zip").namelist(), *os.listdir(site.getsitepackages()[0])]
packages = {path.split("/")[0].split(".")[0] for path in paths if "_sysconfigdata" not in path}
sorted(packages - sys.stdlib_module_names - {"spit", "README"})
"""
# Pyodide's programs name these, and so hold them.
TRACES = {
    "bzip2": "BZ2_",
    "compiler-rt": "compiler-rt",
    "Emscripten": "emscripten",
    "error-stack-parser": "parseV8OrIE",
    "expat": "expat_",
    "HACL": "Hacl",
    "hiwire": "hiwire",
    "libc++": "libcxx",
    "libffi": "ffi_call",
    "liblzma": "lzma_",
    "libmpdec": "mpd_",
    "mimalloc": "mimalloc",
    "MiniLZ4": "MiniLZ4",
    "musl": "__syscall_",
    "Pyodide": "pyodide",
    "Python": "Py_",
    "SQLite": "sqlite3_",
    "zlib": "inflate",
    "Zstandard": "ZSTD_",
}


def test_all_that_the_engine_holds_is_in_the_licences(files, server, visit):
    [text] = [file.decode() for name, file in files.files.items() if name.endswith("/licences.txt")]
    titles = " ".join(re.findall(r"(?m)^={79}\n\n(.*)", text)).lower()
    programs = b"".join(engine_of(files.files).values())
    assert [name for name, trace in TRACES.items() if trace.encode() not in programs] == []
    packages = in_worker(visit(server.url).page, SHIPPED)
    assert "sqlalchemy" in packages
    assert [name for name in [*TRACES, *packages, "idb"] if name.lower() not in titles] == []


def test_a_site_that_knows_its_address_gives_a_chat_app_the_whole_address_of_its_picture(files):
    site = assemble(engine_of(files.files), url="https://cards.example/spit/")
    [picture] = re.findall(
        r'"og:image" content="https://cards.example/spit/(.*?)"', site["index.html"].decode()
    )
    assert site[picture].startswith(b"\x89PNG")


def test_the_page_is_told_where_to_meet_and_its_policy_allows_just_those_relays(files):
    def published(**settings):
        page = assemble(engine_of(files.files), **settings)["index.html"].decode()
        [marks], [sources] = re.findall("<html (.*?)>", page), re.findall('connect-src (.*?)"', page)
        return {name: html.unescape(text) for name, text in re.findall(r'data-(\w+)="(.*?)"', marks)}, sources

    assert published() == ({}, "'self'")
    relays = ["wss://a.example", "wss://b.example:7/c?d=1&e=2"]
    marks, sources = published(meeting=Meeting(relays, turn=['turn:ü:"><base &amp;@t.example']))
    assert sources == "'self' wss://a.example wss://b.example:7/c"
    assert marks["relays"].split(",") == relays
    assert json.loads(marks["ice"]) == [
        {"urls": "turn:t.example", "username": "ü", "credential": '"><base &amp;'}
    ]
