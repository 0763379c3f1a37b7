"""Draws the home-screen icons and a link's preview from icon.svg: `python -m scripts.icons`."""

import io
from pathlib import Path
from urllib.parse import quote

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import chromium

ART = Path(__file__).parents[1] / "web/art"


def drawing(name: str, size: int) -> str:
    return f'<img width="{size}" src="data:image/svg+xml,{quote((ART / name).read_bytes())}">'


# Some apps cut a preview to its middle square, so the cards are there. It has no words, and so no language.
PICTURES = {
    "icon-192.png": (192, 192, drawing("icon.svg", 192)),
    "icon-512.png": (512, 512, drawing("icon.svg", 512)),
    "preview.png": (
        1200,
        630,
        drawing("faces/fox.svg", 240) + drawing("icon.svg", 630) + drawing("faces/panda.svg", 240),
    ),
}
STYLE = "margin: 0; height: 100vh; display: flex; align-items: center; justify-content: center"


def main() -> None:
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        for name, (width, height, content) in PICTURES.items():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(f'<body style="{STYLE}; background: #14634a">{content}')
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.quantize(64).save(ART / name, optimize=True)


if __name__ == "__main__":
    main()
