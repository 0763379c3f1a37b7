"""The page's files, as web/build.mjs has written them."""

import hashlib
import html
from collections.abc import Mapping
from pathlib import Path

WEB_FOLDER = Path(__file__).parents[1] / "web"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "base-uri 'self'; form-action 'self'; connect-src 'self'"
)
"""The page's content security policy. A server adds sockets to its end."""
PREVIEW = "art/preview.png"
"""The picture that a chat app shows with a link."""


class NotBuilt(Exception):
    pass


class PageFiles:
    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self.contents = contents
        digest = hashlib.sha256()
        for name, content in sorted(contents.items()):
            digest.update(f"{name} {len(content)} ".encode() + content)
        self.build = digest.hexdigest()[:10]
        """A hash of all the files. They are served under `static/BUILD/`."""

    def page(self, depth: int = 0, *, marks: str = "", url: str = "") -> str:
        """The one page, for an address `depth` folders below the site's root, with `marks` on its <html>.

        Its base is relative, so the site works under any path that a proxy puts before it. Only the preview's
        picture needs the root's `url`, because chat apps take no relative address.
        """
        page = self.contents["index.html"].decode().replace('"static/', f'"static/{self.build}/')
        if url:
            picture = f"static/{self.build}/{PREVIEW}"
            page = page.replace(picture, html.escape(f"{url.rstrip('/')}/{picture}"))
        page = page.replace('<base href="./">', f'<base href="./{"../" * depth}">')
        return page.replace("<html ", f"<html {marks} ") if marks else page


def read_page_files(folder: Path = WEB_FOLDER) -> PageFiles:
    if not (folder / "index.html").is_file():
        raise NotBuilt(
            "the page is not built; in Spit's folder, run `make page` or `pip install --editable .`"
        )
    paths = [path for path in folder.rglob("[!.]*") if path.is_file()]
    return PageFiles({path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})
