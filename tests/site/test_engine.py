"""How Python starts: from a snapshot if there is one, and never with wasm-gc."""

import pytest

from scripts.site.engine import PYODIDE, without_wasm_gc
from tests.site.test_trouble import change_worker, crash, history_of, play_and_resign
from tests.support.file_server import built_site
from tests.support.pocket import PocketHost, go, in_worker
from tests.support.visitor import play_until
from tests.support.waiting import settled

# Each new Python draws the seed of its hashes, so a start has the hashes of the last only by its snapshot.
WHICH_PYTHON = "hash('spit')"
FIND_SNAPSHOT = """async () => {
    const cache = await caches.open(`spit memory ${location.href.split("?")[0]}`);
    const [request] = await cache.keys();
    return request && { cache, request };
}"""
# Notes the size of each module that compiles, in whichever way.
WATCH_MODULES = """self.modules = [];
for (const way of ["compile", "instantiate"]) {
    const plain = WebAssembly[way];
    WebAssembly[way] = (source, ...rest) =>
        plain(source, ...rest).then((made) => (source.byteLength && modules.push(source), made));
}
WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [source]) {
        const made = new Module(source);
        modules.push(source);
        return made;
    },
});"""
NO_LARGE_BLOBS = """self.Blob = class extends Blob {
    constructor(parts) {
        if (parts[0].length > 1e7) throw new RangeError("Out of memory");
        super(parts);
    }
};"""
# Every instruction of wasm-gc begins with this byte.
WASM_GC = 0xFB


def wait_for_snapshot(page, is_there=True):
    settled(
        page,
        f"""async (isThere) => {{
            while (!!(await ({FIND_SNAPSHOT})()) !== isThere) await new Promise((go) => setTimeout(go, 50));
        }}""",
        is_there,
    )


def restart(page, url):
    """Once there is a snapshot. Returns which Python has started."""
    wait_for_snapshot(page)
    page.goto(url)
    return in_worker(page, WHICH_PYTHON)


def test_a_later_start_is_from_the_snapshot_and_has_the_games_and_luck_of_its_own(files, install):
    ada = install()
    first, deals, draws = in_worker(ada.page, WHICH_PYTHON), [], []
    for _ in range(2):
        assert restart(ada.page, files.url) == first
        draws.append(in_worker(ada.page, "import random; random.random()"))
        play_and_resign(ada)
        deals.append(ada.view)
    assert draws[0] != draws[1]
    assert deals[0]["seats"] != deals[1]["seats"]
    ada.press("Home")
    assert history_of(ada).nth(1).inner_text()


def test_a_spoilt_snapshot_is_made_anew(files, install):
    page = install().page
    first = in_worker(page, WHICH_PYTHON)
    wait_for_snapshot(page)
    page.evaluate(f"""async () => {{
        const {{ cache, request }} = await ({FIND_SNAPSHOT})();
        await cache.put(request, new Response(new Uint8Array(4096)));
    }}""")
    second = restart(page, files.url)
    assert second != first
    assert restart(page, files.url) == second


def test_another_version_does_not_start_from_this_ones_snapshot(files, visit, server):
    page = visit(server.url).page
    first = in_worker(page, WHICH_PYTHON)
    [build] = {name.split("/")[1] for name in files.files if name.startswith("static/")}
    files.files = {
        name.replace(build, "next"): file.replace(build.encode(), b"next")
        for name, file in built_site().items()
    }
    assert restart(page, files.url) != first


def test_the_snapshot_gives_way_to_games_that_cannot_be_stored(visit, server):
    ada = visit(server.url)
    wait_for_snapshot(ada.page)
    ada.page.workers[-1].evaluate("() => { IDBObjectStore.prototype.put = null; }")
    play_and_resign(ada)
    ada.sees("aren’t being saved")
    wait_for_snapshot(ada.page, is_there=False)


def test_a_crash_takes_the_snapshot_with_it(visit, server):
    ada = visit(server.url)
    wait_for_snapshot(ada.page)
    crash(ada)
    wait_for_snapshot(ada.page, is_there=False)


def test_a_start_goes_on_if_there_is_no_memory_for_a_snapshot(files, visit, server):
    change_worker(files, NO_LARGE_BLOBS)
    ada = visit(server.url)
    play_and_resign(ada)
    wait_for_snapshot(ada.page, is_there=False)


def test_a_game_is_played_with_no_wasm_gc(files, visit, server):
    change_worker(files, WATCH_MODULES)
    ada = visit(server.url)
    for is_later in (False, True):
        if is_later:
            restart(ada.page, files.url)
        modules = ada.page.workers[-1].evaluate(
            "modules.map((one) => [...new Uint8Array(one.slice(0, 4096))])"
        )
        # The one large module is msgspec, whose data may hold any byte.
        small = [module for module in modules if len(module) < 4096]
        assert small
        assert not any(WASM_GC in module for module in small)
    host = PocketHost(files.url).serve(ada.page)
    go(ada.page, host.table(seed=1, level=10, rules={"game": "speed"}))
    host.set_speed(5)
    play_until("over", (ada, 0))


@pytest.mark.parametrize("name", ["pyodide.mjs", "pyodide.asm.mjs"])
@pytest.mark.parametrize(
    "change",
    [
        lambda script: script + b'compile("AGFzbQEAAAA=")',
        lambda script: script.replace(b'"AGFzbQ', b"`AGFzbQ").replace(b'"0061736d', b"`0061736d"),
        lambda script: script.replace(b"CompileError", b"Error").replace(b"catch(e){return 0}", b"finally{}"),
    ],
    ids=["another module", "written otherwise", "no fallback"],
)
def test_the_build_refuses_a_pyodide_that_uses_wasm_gc_in_another_way(tmp_path, name, change):
    (tmp_path / name).write_bytes(change((PYODIDE / name).read_bytes()))
    with pytest.raises(SystemExit, match="wasm-gc"):
        without_wasm_gc(tmp_path / name)
