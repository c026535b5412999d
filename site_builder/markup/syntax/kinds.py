"""The kinds of callout."""

_TITLED = (
    "abstract attention bug caution danger derivation error example failure goals hint "
    "important info note proof question quote remark solution success summary tip todo try warning"
)
TITLES = {kind: f"callout.{kind}" for kind in _TITLED.split()} | {"margin": ""}
"""The key of each kind's usual title."""
STATEMENTS = (
    *("theorem", "lemma", "corollary", "proposition", "definition"),
    *("conjecture", "assumption", "axiom", "algorithm"),
)
"""The kinds that are numbered as theorems are."""
