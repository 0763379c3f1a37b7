import argparse
import gzip
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from scripts.site.assemble import SERVICE_WORKER, assemble
from scripts.site.engine import ROOT, engine_files
from scripts.site.meeting import PUBLIC_RELAYS, PUBLIC_STUN, BadAddress, Meeting


def address(text: str) -> str:
    parts = urlsplit(text)
    if text and not (parts.scheme in ("http", "https") and parts.hostname):
        raise argparse.ArgumentTypeError(f"{text} is not an address such as https://spit.example.org")
    return text


def listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.site", description="Build the pocket edition.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    parser.add_argument(
        "--server", type=address, default="", help="a Spit server to link to, for playing others"
    )
    parser.add_argument(
        "--url", type=address, default="", help="where the site will be, for the picture of its link"
    )
    for option, default, purpose in (
        ("--relays", PUBLIC_RELAYS, "the Nostr relays at which friends meet, as wss://HOST"),
        ("--stun", PUBLIC_STUN, "the STUN servers, as stun:HOST:PORT"),
        (
            "--turn",
            (),
            "the TURN servers, as turn:USER:PASSWORD@HOST:PORT, which anyone can read in the site",
        ),
    ):
        explanation = f"{purpose}; with commas, in place of {', '.join(default) or 'none'}"
        parser.add_argument(option, type=listed, default=default, metavar="URLS", help=explanation)
    arguments = parser.parse_args()
    try:
        meeting = Meeting(arguments.relays, arguments.stun, arguments.turn)
        meeting.check_for_site(arguments.url)
    except BadAddress as fault:
        sys.exit(f"The site was not built, because {fault}.")
    folder: Path = arguments.folder
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (is_free or (folder / SERVICE_WORKER).exists()):
        sys.exit(f"{folder} holds something other than an earlier build, and has been left as it is.")
    try:
        files = assemble(engine_files(), arguments.server, arguments.url, meeting)
    except subprocess.CalledProcessError as error:
        sys.exit(f"The site was not built, because {Path(error.cmd[0]).name} failed as it says above.")
    write_site(folder, files)
    gzipped = sum(len(gzip.compress(content, 6)) for content in files.values())
    print(f"Wrote {len(files)} files to {folder}: {gzipped / 1e6:.1f} MB gzipped.")


if __name__ == "__main__":
    main()
