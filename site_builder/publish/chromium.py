"""Finding and starting the Chromium that prints the PDF and runs the browser tests."""

import mimetypes
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from site_builder.core.problems import CannotProceed
from site_builder.core.site import Site

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page, Playwright, Route

ORIGIN = "https://book.invalid/"
SETTING = "SHRINKAGE_CHROMIUM"
HEADLESS_SHELL = "chromium-headless-shell"  # opens a page in half the time, having no window
_NAMES = (HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium(playwright: "Playwright") -> str:
    """The one in the setting, else one that is installed, else Playwright's own."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise CannotProceed(f"{SETTING} is {chosen}, which is not a program.")
    for name in (*_NAMES, *_USUAL_PLACES):
        if found := shutil.which(name):
            return found
    if Path(own := playwright.chromium.executable_path).exists():
        return own
    raise CannotProceed(
        f"No Chromium was found. Install Chromium or Chrome, or give its path in {SETTING}, "
        "or run: python -m playwright install chromium"
    )


def launch_chromium(playwright: "Playwright") -> "Browser":
    return playwright.chromium.launch(executable_path=find_chromium(playwright))


def serve_from_memory(page: "Page", site: Site, is_served: Callable[[str], bool]) -> None:
    """Answer the page's requests to ORIGIN, and refuse all others.

    Files would not do: a confined Chromium, such as Ubuntu's snap, cannot see the temporary folder.
    """

    def answer(route: "Route") -> None:
        path = unquote(urlsplit(route.request.url).path).removeprefix("/")
        is_ours = route.request.url.startswith(ORIGIN) and path in site.files and is_served(path)
        if is_ours and route.request.resource_type != "media":
            route.fulfill(body=site.read(path), content_type=mimetypes.guess_type(path)[0])
        else:
            route.abort()

    page.route("**/*", answer)
