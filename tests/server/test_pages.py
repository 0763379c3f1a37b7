import io
import re

import pytest
import segno
from aiohttp.test_utils import make_mocked_request
from PIL import Image

from spit.server.page_files import read_page_files
from spit.server.routes.static import Site
from tests.support.command import spit


async def get(server, path, **headers):
    async with server.http.get(server.url + path, headers=headers) as response:
        return response, await response.read()


async def test_a_table_is_made_with_a_link_to_its_page(server):
    status, link = await server.ask("POST", "/api/tables", json={"opponent": "computer", "level": 7})
    assert (status, link["url"]) == (201, f"{server.url}/t/{link['id']}")
    assert await server.ask("GET", f"/api/tables/{link['id']}") == (200, link)
    assert (await server.join(link["id"])).table["players"][1]["level"] == 7
    assert await server.refusal("GET", f"/t/{link['id']}/record") == (404, "no_record")
    assert await server.refusal("GET", f"/t/{link['id']}/ws") == (400, "bad_request")


@pytest.mark.parametrize(
    ("path", "base"), [("/t/gone", "./../"), ("/nowhere", "./"), ("/t/gone/", "./../../")]
)
async def test_an_unknown_page_is_the_same_page_with_a_404(server, path, base):
    first, page = await get(server, "/")
    response, body = await get(server, path, **{"If-None-Match": first.headers["ETag"]})
    page = page.replace(b'<base href="./">', f'<base href="{base}">'.encode())
    assert (first.status, response.status, response.content_type, body) == (200, 404, "text/html", page)


@pytest.mark.parametrize(
    ("method", "path", "answer"),
    [
        ("GET", "/healthz", (200, None)),
        ("GET", "/api/nothing", (404, "not_found")),
        ("GET", "/api/tables", (405, "bad_request")),
        ("GET", "/api/tables/gone", (404, "no_such_table")),
        ("GET", "/t/gone/ws", (404, "no_such_table")),
        ("GET", "/t/gone/qr.svg", (404, "no_such_table")),
        ("GET", "/t/gone/record", (404, "no_such_table")),
        ("GET", "/static/0123456789/index.html", (404, "not_found")),
    ],
    ids=lambda value: str(value)[-24:],
)
async def test_everything_else_answers_in_json(server, method, path, answer):
    assert await server.refusal(method, path) == answer


async def test_the_page_may_load_nothing_from_elsewhere_and_may_open_its_own_socket(server):
    response, _ = await get(server, "/")
    policy = dict(part.split(" ", 1) for part in response.headers["Content-Security-Policy"].split("; "))
    assert policy.pop("connect-src") == f"'self' ws://127.0.0.1:{server.port}"
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


async def test_a_file_is_compressed_and_kept_for_good_while_the_page_is_revalidated(server):
    path = f"/static/{Site().build}/index.html"
    packed, body = await get(server, path)
    plain, same_body = await get(server, path, **{"Accept-Encoding": "identity"})
    assert (packed.headers["Content-Encoding"], plain.headers.get("Content-Encoding")) == ("gzip", None)
    assert (body, packed.headers["Cache-Control"]) == (same_body, "max-age=31536000, immutable")
    assert (await get(server, "/"))[0].headers["Cache-Control"] == "no-cache"
    again, nothing = await get(server, path, **{"If-None-Match": packed.headers["ETag"]})
    assert (again.status, nothing) == (304, b"")


def test_a_change_to_any_file_moves_them_all(tmp_path):
    (tmp_path / "index.html").write_text('<script src="static/parts/main.js">')
    (tmp_path / "parts").mkdir()
    request, pages = make_mocked_request("GET", "/"), []
    for source in "one()", "two()":
        (tmp_path / "parts/main.js").write_text(source)
        site = Site(tmp_path)
        pages.append(site.page(request, "", set()))
        assert pages[-1].text == f'<script src="static/{site.build}/parts/main.js">'
        assert site.file(request, site.build, "parts/main.js").content_type == "text/javascript"
    assert pages[0].text != pages[1].text
    assert pages[0].headers["ETag"] != pages[1].headers["ETag"]


@pytest.mark.parametrize("is_watched", [True, False])
def test_only_a_server_under_make_watch_takes_up_a_new_build(tmp_path, is_watched):
    (tmp_path / "index.html").write_text("old")
    if is_watched:
        (tmp_path / "main.js.map").write_text("{}")
    site, request = Site(tmp_path), make_mocked_request("GET", "/")
    (tmp_path / "index.html").unlink()
    assert site.page(request, "", set()).text == "old"
    (tmp_path / "index.html").write_text("new")
    assert site.page(request, "", set()).text == ("new" if is_watched else "old")


def test_without_a_built_page_the_server_says_what_to_run_in_one_line(tmp_path):
    prelude = (
        f"import pathlib, spit.server.page_files as files\nfiles.WEB_FOLDER = pathlib.Path({str(tmp_path)!r})"
    )
    with spit("serve", "--port", 0, prelude=prelude) as process:
        [line] = process.communicate()[1].splitlines()
    assert (process.returncode, "`make page`" in line) == (1, True)


def preview_in(page):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page.decode()))


async def test_a_chat_app_gets_a_title_a_sentence_and_a_picture_that_are_the_same_for_every_link(server):
    table = server.table(opponent="friend")
    await server.join(table, name="Ada")
    crawler = {"User-Agent": "facebookexternalhit/1.1", "Accept": "*/*"}
    preview = preview_in((await get(server, f"/t/{table}", **crawler))[1])
    assert preview == preview_in((await get(server, "/"))[1])
    assert "Spit" in preview["title"] and "card game" in preview["description"]
    for url, kind in ((f"{server.url}/t/{table}", "text/html"), (preview["image"], "image/png")):
        async with server.http.head(url, headers=crawler) as response:
            assert (response.status, response.content_type) == (200, kind)
    _, picture = await get(server, preview["image"].removeprefix(server.url), **crawler)
    assert Image.open(io.BytesIO(picture)).size == (int(preview["image:width"]), int(preview["image:height"]))


@pytest.mark.parametrize(
    ("settings", "root"),
    [
        ({"public_url": "https://cards.example/spit"}, "https://cards.example/spit"),
        ({"behind_proxy": True}, "https://cards.example"),
    ],
)
async def test_the_previews_picture_is_at_the_address_that_people_use(start_server, settings, root):
    server = await start_server(**settings)
    proxy = {"Host": "cards.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
    _, page = await get(server, "/t/gone", **proxy)
    assert preview_in(page)["image"] == f"{root}/static/{Site().build}/art/preview.png"


async def test_no_markup_gets_into_the_page_by_its_address(start_server):
    server = await start_server(behind_proxy=True)
    response, body = await get(server, "/", **{"X-Forwarded-Host": 'a"><b>', "X-Forwarded-For": "192.0.2.1"})
    assert (response.status, b"<b>" in body) == (400, False)
    assert "<b>" not in read_page_files().page(url='https://a.example/"><b>')


def test_every_file_that_a_browser_loads_has_a_known_type():
    site, request = Site(), make_mocked_request("GET", "/")
    for name in read_page_files().contents:
        assert site.file(request, site.build, name).content_type != "application/octet-stream", name


async def test_the_qr_code_holds_the_shared_link_on_white(start_server):
    server = await start_server(public_url="https://cards.example")
    table = server.table(opponent="friend")
    response, svg = await get(server, f"/t/{table}/qr.svg")
    expected = io.BytesIO()
    code = segno.make_qr(f"https://cards.example/t/{table}", error="m", mask=2)
    code.save(expected, kind="svg", dark="#000", light="#fff", border=4, omitsize=True)
    assert (response.content_type, svg) == ("image/svg+xml", expected.getvalue())


async def test_no_path_leads_out_of_the_clients_folder(server):
    assert await server.refusal("GET", f"/static/{Site().build}/..%2Fprotocol.py") == (404, "not_found")
