"""The kinds of callout."""

_NAMED_FOR_THEMSELVES = (
    "abstract attention bug caution danger derivation error example failure hint "
    "important info note proof question quote remark solution success summary tip todo warning"
)
TITLES = {kind: kind.capitalize() for kind in _NAMED_FOR_THEMSELVES.split()} | {
    "goals": "In this chapter",
    "try": "Things to try",
    "margin": "",
}
STATEMENTS = (
    *("theorem", "lemma", "corollary", "proposition", "definition"),
    *("conjecture", "assumption", "axiom", "algorithm"),
)
"""The kinds that are numbered as theorems are."""
