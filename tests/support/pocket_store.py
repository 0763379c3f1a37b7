"""The pocket's stored formats, written and read without the pocket's own code."""

import base64
import json
from pathlib import Path

_FIXTURES = Path(__file__).parents[1] / "fixtures"
STORED_FILE = (_FIXTURES / "pocket-v1.db").read_bytes()
FIXTURE = json.loads((_FIXTURES / "pocket-v1.json").read_bytes())

_HELPERS = """
const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result); });
const open = (name, stores) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => stores.map((store) => opening.result.createObjectStore(store));
    return done(opening);
};
const site = new URL(`./${folder}`, location).pathname;
const games = await open(`spit ${site}`, ["head", "pages"]);
"""


def lay_out(page, file, missing=(), folder=""):
    """Store this file as the fixture's is, with its copy of the settings, for a site in `folder`."""
    script = """
        const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
        const change = games.transaction(["head", "pages"], "readwrite");
        for (let page = 0; page * 4096 < bytes.length; page++) {
            const part = bytes.slice(page * 4096, (page + 1) * 4096);
            if (!missing.includes(page)) change.objectStore("pages").put(part, [head.copy, page]);
        }
        change.objectStore("head").put(head, "head");
        await new Promise((resolve) => { change.oncomplete = resolve; });
        const settings = await open("spit.settings", ["spit.settings"]);
        const copying = settings.transaction("spit.settings", "readwrite");
        copying.objectStore("spit.settings").put(copy, "spit.settings");
        await new Promise((resolve) => { copying.oncomplete = resolve; });
    """
    given = [base64.b64encode(file).decode(), list(missing), FIXTURE["head"], FIXTURE["copy"], folder]
    page.evaluate(f"async ([file, missing, head, copy, folder]) => {{ {_HELPERS} {script} }}", given)


def lay_out_settings(page, settings):
    script = """
        const database = await open(`spit.settings ${site}`, ["settings"]);
        const change = database.transaction("settings", "readwrite");
        change.objectStore("settings").put(settings, "settings");
        await new Promise((resolve) => { change.oncomplete = resolve; });
    """
    page.evaluate(f"async ([settings, folder]) => {{ {_HELPERS} {script} }}", [settings, ""])


def lay_out_received(page, stores):
    script = """
        const database = await open(`spit.received ${site}`, Object.keys(stores));
        for (const [name, rows] of Object.entries(stores))
            for (const [key, value] of rows)
                await done(database.transaction(name, "readwrite").objectStore(name).put(value, key));
    """
    page.evaluate(f"async ([stores, folder]) => {{ {_HELPERS} {script} }}", [stores, ""])


def stored_pages(page):
    script = """
        const pages = games.transaction("pages").objectStore("pages");
        const [keys, values] = await Promise.all([done(pages.getAllKeys()), done(pages.getAll())]);
        return Object.fromEntries(keys.map((key, at) => [key, btoa(String.fromCharCode(...values[at]))]));
    """
    return page.evaluate(f"async (folder) => {{ {_HELPERS} {script} }}", "")
