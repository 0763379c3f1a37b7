"""Finds the browser for the tests. Run as a module, it installs one if there is none."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Chromium with no window around the page, which saves a fifth of the CPU.
SHELL = "chromium-headless-shell"
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# Keeps the browser from calling its maker's hosts.
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Each new window would draw unseen parts of the address bar, and start a process that it never uses.
UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"]
ADVICE = (
    "The tests need Chromium or Chrome. Install one (on Debian: sudo apt install chromium), "
    "or set SPIT_CHROMIUM to its path."
)


def find(playwright, preferred=()):
    if setting := os.environ.get("SPIT_CHROMIUM"):
        return shutil.which(setting) or sys.exit(f"SPIT_CHROMIUM is {setting}, which is not a program.")
    candidates = (*preferred, *NAMES, MAC_CHROME, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright, preferred=()):
    path = find(playwright, preferred) or sys.exit(ADVICE)
    # Only the last --disable-features counts, so ours must repeat Playwright's.
    with playwright.chromium.launch(executable_path=path, args=FLAGS) as plain:
        command = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    features = ",".join([*re.findall(r"--disable-features=([\w,]+)", command), *UNUSED_FEATURES])
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, f"--disable-features={features}"])


def install():
    subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)


def install_from_debian():
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        command = f"apt-get update -qq && apt-get install -y -qq chromium {SHELL}"
        subprocess.run(command, shell=True, check=False)


def main():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Debian's package first, where it can be had: it brings the libraries that a browser needs.
        for attempt in (install_from_debian, install):
            if not find(playwright):
                attempt()
        launch(playwright).close()


if __name__ == "__main__":
    main()
