"""What static hosts and uploads do to a site. It works all the same, or names the cause."""

import codecs
import gzip
import re
from base64 import b64encode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.site.assemble import assemble
from tests.support.file_server import Exchange, FileServer, built_site, engine_of
from tests.support.offline import plays_offline, sees_no_promise, sees_promise
from tests.support.waiting import settled

TEXT = (".html", ".js", ".css", ".json", ".svg", ".txt")
# Both IIS, as it is installed, and a free site at Neocities take these.
KNOWN_EVERYWHERE = (*TEXT, ".png", ".bin")
PASSWORD = {"username": "ada", "password": "spit"}


def adds_returns(answer: Exchange) -> None:
    """FTP in text mode does this even to a binary file, and git to any other."""
    answer.body = answer.body.replace(b"\n", b"\r\n")


def drops_returns_and_adds_a_mark_and_a_last_line(answer: Exchange) -> None:
    answer.body = codecs.BOM_UTF8 + answer.body.replace(b"\r\n", b"\n") + b"\n"


def minifies_and_injects_scripts(answer: Exchange) -> None:
    """Cloudflare's Rocket Loader also disables each script that does not opt out."""
    if answer.name.endswith((".js", ".css")):
        answer.body = answer.body.rstrip() + b"/* Optimized */"
    elif answer.name.endswith(".html"):
        page = re.sub(rb'<script(?! data-cfasync="false")', b'<script type="held-back"', answer.body)
        answer.body = re.sub(rb">\s+<", b"><", page).replace(
            b"<head>", b'<head><script src="/own.js"></script>'
        )


def compresses_and_has_all_cached_for_a_year(answer: Exchange) -> None:
    answer.body = gzip.compress(answer.body, 1)
    answer.headers |= {
        "Content-Encoding": "gzip",
        "Cache-Control": "max-age=31536000, immutable",
        "Vary": "*",
    }


def redirects_the_page_and_large_files(answer: Exchange) -> None:
    if answer.path.endswith("/index.html"):
        answer.status, answer.headers["Location"] = 308, "./"
    elif answer.name.endswith(".bin") and answer.status == 200:
        answer.status, answer.headers["Location"] = 302, f"{answer.path}/stored"
    elif answer.name.endswith(".bin/stored"):
        answer.status, answer.body = 200, built_site()[answer.name.removesuffix("/stored")]


def asks_for_a_password(answer: Exchange) -> None:
    if answer.credentials != f"Basic {b64encode(':'.join(PASSWORD.values()).encode()).decode()}":
        answer.status, answer.body, answer.headers["WWW-Authenticate"] = 401, b"Who are you?", "Basic"


@pytest.mark.parametrize(
    "habit",
    [
        adds_returns,
        drops_returns_and_adds_a_mark_and_a_last_line,
        minifies_and_injects_scripts,
        compresses_and_has_all_cached_for_a_year,
        redirects_the_page_and_large_files,
        asks_for_a_password,
    ],
)
def test_it_installs_and_plays_from_a_host_that(files, install, habit):
    files.habit = habit
    ada = install(f"{files.url}index.html", http_credentials=PASSWORD)
    plays_offline(ada, files)
    icon = (
        "(link) => fetch(link.href).then((icon) => icon.blob()).then(createImageBitmap).then((i) => i.width)"
    )
    assert ada.page.locator("[rel=apple-touch-icon]").evaluate(icon) == 192


def test_no_file_has_a_name_that_a_host_refuses_hides_or_changes():
    """Jekyll, at GitHub Pages, leaves out what begins with a mark. Apache heeds every extension of a name."""
    for path in map(Path, built_site()):
        assert re.fullmatch(r"([a-z0-9][a-z0-9-]*/)*[a-z0-9][a-z0-9_-]*\.[a-z]+", path.as_posix())
        assert path.suffix in KNOWN_EVERYWHERE


def test_a_host_that_names_another_charset_spoils_no_letter(files, install):
    def names_latin_1(answer: Exchange) -> None:
        answer.headers["Content-Type"] += "; charset=iso-8859-1"

    files.habit = names_latin_1
    install(locale="hu").sees("Játék!")
    # A browser reads these two kinds in the charset that the host names, and all others as UTF-8.
    assert all(file.isascii() for name, file in files.files.items() if name.endswith((".html", ".css")))


def test_a_host_that_takes_the_slash_off_a_folders_address(files, install):
    def drops_the_slash(answer: Exchange) -> None:
        if answer.path.endswith("/"):
            answer.status, answer.headers["Location"] = 308, answer.path.rstrip("/")
        elif files.url.endswith(f"{answer.path}/"):
            answer.status, answer.body = 200, files.files["index.html"]

    files.habit = drops_the_slash
    plays_offline(install(), files)


@pytest.mark.parametrize("fault", ["missing", "the page in its place", "half uploaded", "of another version"])
def test_a_wrong_file_is_named_and_never_kept(files, install, fault):
    [name] = [name for name in files.files if name.endswith("runtime.bin")]
    [other] = [file for name, file in files.files.items() if name.endswith("loader.bin")]
    right = files.files.pop(name)
    wrong = {
        "the page in its place": files.files["index.html"],
        "half uploaded": right[: len(right) // 2],
        "of another version": other,
    }
    if fault != "missing":
        files.files[name] = wrong[fault]
    files.habit = compresses_and_has_all_cached_for_a_year
    ada = install()
    sees_no_promise(ada, f"holds back the file {Path(name).name}")
    files.files[name] = right
    ada.hide(False)
    sees_promise(ada)


@pytest.mark.parametrize("fault", ["missing", "the page in its place", "half uploaded", "redirected"])
def test_a_service_worker_that_a_browser_refuses_is_named(files, install, fault):
    def spoils_it(answer: Exchange) -> None:
        if answer.name != "service-worker.js":
            return
        if fault == "missing":
            answer.status = 404
        elif fault == "the page in its place":
            answer.body, answer.headers["Content-Type"] = files.files["index.html"], "text/html"
        elif fault == "half uploaded":
            answer.body = answer.body[: answer.body.index(b"const ENGINE_FILES")]
        else:
            answer.status, answer.headers["Location"] = 302, "elsewhere.js"

    files.habit = spoils_it
    sees_no_promise(install(), "holds back the file service-worker.js")


def test_a_host_that_calls_scripts_plain_text_is_named(files, browser):
    """Python's own file server does so on some Windows computers."""

    def knows_no_scripts(answer: Exchange) -> None:
        if answer.name.endswith(".js"):
            answer.headers["Content-Type"] = "text/plain"

    files.habit = knows_no_scripts
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(files.url)
        expect(page.get_by_text("serve them as JavaScript")).to_be_visible()


def test_a_host_whose_own_policy_forbids_webassembly_is_got_round_by_the_install(files, phone):
    def sends_a_policy(answer: Exchange) -> None:
        answer.headers["Content-Security-Policy"] = "script-src 'self' 'unsafe-inline'"

    files.habit = sends_a_policy
    ada = phone.open(files.url)
    ada.sees("This copy of Spit is not whole")
    expect(ada.page.locator("html")).to_have_attribute("data-offline", "ready")
    ada.press("Try again")
    plays_offline(ada, files)


def test_plain_http_is_named_and_plays(install):
    # A browser trusts its own computer even over plain HTTP.
    distrust = "Object.defineProperty(window, 'isSecureContext', { value: false });"
    ada = install(script=f"delete Navigator.prototype.serviceWorker; {distrust}")
    sees_no_promise(ada, "https")
    ada.press("Play")
    ada.sees_phase("ready")


def next_version(files: FileServer) -> dict[str, bytes]:
    engine = engine_of(files.files)
    engine["loader.js"] += b"\n// Another version"
    return assemble(engine, "http://127.0.0.1:1/online")


def test_a_new_version_gets_past_long_cache_times_once_it_is_all_uploaded(files, install):
    files.habit = compresses_and_has_all_cached_for_a_year
    ada = install()
    sees_promise(ada)
    new = next_version(files)
    files.files = {name: file for name, file in new.items() if not name.endswith("loader.bin")}
    update = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => { installing.onstatechange = resolve; });
        return installing.state;
    }"""
    assert settled(ada.page, update) == "redundant"
    sees_promise(ada)
    files.files = new
    ada.hide(False)
    ada.sees("Play online")
    plays_offline(ada, files)


def test_an_installed_page_that_has_lost_its_scripts_is_replaced_without_asking(files, install):
    """As one of 1.1 has, once its cache is cleared and its files are gone from the host."""
    new = files.files
    page = "<p class=paper><script>navigator.serviceWorker.register('service-worker.js')</script>"
    holds_its_page = f"""onactivate = () => clients.claim();
        const page = new Blob([`{page}`], {{ type: "text/html" }});
        onfetch = (event) => event.respondWith(new Response(page));"""
    files.files = {"index.html": page.encode(), "service-worker.js": holds_its_page.encode()}
    ada = install()
    ada.page.wait_for_function("() => navigator.serviceWorker.controller")
    files.files = new
    take_over = """async () => {
        (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    }"""
    settled(ada.page, take_over)
    ada.page.reload()
    sees_promise(ada)
