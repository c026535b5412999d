"""Links that people made to a released book still lead somewhere."""

import json
import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).with_name("released-addresses.txt")  # a file, then its anchors
DEFAULTS = Path(__file__).with_name("released-defaults.txt")  # a sim, then its controls


def test_every_released_page_and_anchor_is_still_there(book_site):
    pages = [line.split() for line in RELEASED.read_text("utf-8").splitlines()]
    lost = [
        f"{page}#{anchor}"
        for page, *anchors in pages
        for present in [set(re.findall(r' id="([^"]+)"', (book_site / page).read_text("utf-8")))]
        for anchor in anchors
        if anchor not in present
    ]
    assert len(pages) > 60 and lost == []


def test_a_control_that_a_released_link_leaves_out_has_the_value_that_it_had(book_sim):
    lines = DEFAULTS.read_text("utf-8").splitlines()
    changed = []
    for name, _, released in (line.partition(" ") for line in lines):
        now = json.loads(json.dumps({each.name: each.default for each in book_sim(name).controls}))
        changed += [(name, k, v) for k, v in json.loads(released).items() if now.get(k) != v]
    assert len(lines) >= 30 and changed == []
