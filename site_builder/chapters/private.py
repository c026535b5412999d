"""Links what is withheld, against a copy of the site that is never written."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from site_builder.book.context import Build
from site_builder.book.sources import Source
from site_builder.chapters.link import Linker
from site_builder.chapters.render import Draft
from site_builder.core.site import Site
from site_builder.markup.rendered import map_text, token

if TYPE_CHECKING:
    from site_builder.sims.building import MadeSim


def link_answers(
    build: Build, drafts: Sequence[Draft], made: Sequence["MadeSim"], elsewhere: Sequence[Source]
) -> tuple[dict[str, Callable[[str], str]], Site]:
    """What fills the slots of each withheld chapter's answers, by its name; and their files."""
    site, published = build.site, set(build.code.published)
    if not any(draft.rendered.private for draft in drafts):
        return {}, site
    apart = replace(build, site=Site(dict(site.files), dict(site.names), site.cache), copied=set())
    sims = {sim.path.stem: sim.added_to(apart) for sim in made}
    linker = Linker(apart, [_with_answers(draft) for draft in drafts], sims, elsewhere)
    withheld = [linker.chapter(draft, "") for draft in linker.drafts if draft.source.withheld]
    for chapter in withheld:  # so that a bad link in a solution fails this build
        map_text([exercise.sets for exercise in chapter.exercises], chapter.fill)
    build.code.published = published
    return {chapter.source.name: chapter.fill for chapter in withheld}, apart.site


def _with_answers(draft: Draft) -> Draft:
    public, private = draft.rendered, draft.rendered.private
    if not private:
        return draft
    # Only the states that a page shows are computed.
    states = (key for key, slot in private.slots.items() if slot.kind in ("excerpt", "link"))
    whole = replace(
        public,
        body=public.body + "".join(map(token, states)),
        slots=public.slots | private.slots,
        labels=public.labels + private.labels,
        anchors=private.anchors | public.anchors,
    )
    return Draft(draft.source, whole)
