"""A live answer from Python in Firefox, wherever a sim's page can be."""

import pytest
from support.firefox import firefox_tab, system_firefox
from support.starter import LIVE_ANSWER, LIVE_QUERY

SETTLED = """new Promise((resolve) => setInterval(() => {
  const sim = document.querySelector("[data-sim]");
  if (sim.dataset.source === "python" || sim.dataset.state === "error") {
    resolve([sim.dataset.source, navigator.userAgent, sim.innerText]);
  }
}, 50))"""


@pytest.fixture(scope="module")
def tab(playwright, tmp_path_factory):
    if system_firefox():
        with firefox_tab(tmp_path_factory.mktemp("profile")) as opened:
            yield opened
    else:
        with playwright.firefox.launch() as browser:
            yield browser.new_page()


@pytest.mark.parametrize("place", ["http", "file", "opaque origin"])
def test_python_answers(tab, host, starter_site, place):
    server = host(starter_site)
    if place == "opaque origin":
        # What an iframe's sandbox does, but on the top page, where the driver can read it.
        server.headers = {"Content-Security-Policy": "sandbox allow-scripts"}
    root = f"{starter_site.as_uri()}/" if place == "file" else server.url
    tab.goto(f"{root}sims/cooling.html{LIVE_QUERY}")
    source, browser, text = tab.evaluate(SETTLED)
    assert (source, "Firefox" in browser) == ("python", True), text
    assert LIVE_ANSWER in text
    assert (tab.evaluate("window.origin") == "null") == (place != "http")
