"""Finds the addresses in plain text that GitHub would link."""

import re

from linkify_it import LinkifyIt
from linkify_it.main import Match

from site_builder.markup.syntax.inlines import MARK

# What stands hard against an address: a formula or a footnote, the end of struck-out words, and
# Chinese punctuation and words, which have no spaces.
_NO_PART_OF_ONE = re.compile(
    rf"{MARK.pattern}|~~(?!\w)|[\u3000-\u303f\uff00-\uffef]|[\u3040-\u9fff](?=http|www\.)"
)


class BareAddresses(LinkifyIt):  # type: ignore[misc]
    def test(self, text: str) -> bool:
        return bool(self.match(text))

    def match(self, text: str) -> list[Match]:
        spaced = _NO_PART_OF_ONE.sub(lambda found: " " * len(found[0]), text)
        return list(filter(_is_meant, super().match(spaced) or []))


def _is_meant(address: Match) -> bool:
    """`model.py` could be a host in Paraguay, and `a //b.c` one with no scheme."""
    return address.schema not in ("", "//") or address.raw.lower().startswith("www.")
