"""Installs whichever of the tests' browsers is missing: with apt as root, else Playwright's."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from site_builder.core.problems import CannotProceed
from site_builder.publish.chromium import HEADLESS_SHELL, SETTING, find_chromium
from support.firefox import system_firefox
from support.webkit import has_system_webkit

DEBIAN_PACKAGES = {
    "chromium": [HEADLESS_SHELL],
    "firefox": ["firefox-esr"],
    "webkit": ["webkit2gtk-driver", "xvfb"],
}


def can_use_apt():
    # Ubuntu has apt too, but its browsers are snaps under other names.
    on_debian = sys.platform == "linux" and platform.freedesktop_os_release()["ID"] == "debian"
    return on_debian and os.geteuid() == 0


def lacks_chromium(playwright):
    try:
        find_chromium(playwright)
    except CannotProceed as error:
        if os.environ.get(SETTING):
            sys.exit(str(error))
        return True
    return can_use_apt() and not shutil.which(HEADLESS_SHELL)


def missing_browsers():
    with sync_playwright() as playwright:
        if lacks_chromium(playwright):
            yield "chromium"
        if not system_firefox() and not Path(playwright.firefox.executable_path).exists():
            yield "firefox"
        if not has_system_webkit() and not Path(playwright.webkit.executable_path).exists():
            yield "webkit"


def install(browsers):
    if can_use_apt():
        packages = [name for browser in browsers for name in DEBIAN_PACKAGES[browser]]
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "install", "--no-install-recommends", *packages], check=True)
    else:
        # On Linux they need the system's libraries too, for which Playwright uses apt and sudo.
        options = ["--with-deps"] if shutil.which("apt-get") else []
        playwright = [sys.executable, "-m", "playwright", "install", *options]
        subprocess.run([*playwright, *browsers], check=True)


if __name__ == "__main__" and (missing := list(missing_browsers())):
    install(missing)
