"""Chooses a wheel for each package that is asked for, and for each that those need."""

import contextlib
import tempfile
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from site_builder.add.source import Distribution, Unreachable
from site_builder.book.wheel import Unusable, Wheel, numpy_version, read_wheel
from site_builder.core.distribution import Locked, package_for
from site_builder.core.pip import download_for_browser
from site_builder.core.problems import CannotProceed


class Resolver:
    """pip fetches one wheel at a time, since it would pick their needs for this machine."""

    def __init__(self, present: dict[str, Wheel], distribution: Distribution, scratch: Path):
        self.chosen = dict(present)
        self._distribution = distribution
        self._scratch = scratch
        self._limits: dict[str, SpecifierSet] = defaultdict(SpecifierSet)
        self._followed: set[tuple[Path, frozenset[str]]] = set()

    def take(self, text: str) -> None:
        if text.endswith(".whl") and "://" not in text:
            text = self._choose(_read(Path(text))).name
        elif "://" in text.partition("@")[0]:
            text = self._choose(self._from_address(text, text)).name
        try:
            self._meet(Requirement(text), None)
        except InvalidRequirement:
            raise CannotProceed(
                f"'{text}' names no package; write NAME, \"NAME==1.2\" or the path of a wheel."
            ) from None

    def _choose(self, wheel: Wheel) -> Wheel:
        old = self.chosen.get(wheel.name)
        self.chosen[wheel.name] = old if old and old.data == wheel.data else wheel
        return self.chosen[wheel.name]

    def _meet(self, need: Requirement, asker: Wheel | None) -> None:
        name = canonicalize_name(need.name)
        self._limits[name] &= need.specifier
        limits, wheel = self._limits[name], self.chosen.get(name)
        # The distribution's packages get the NumPy that they were built against.
        wants_its_numpy = name == "numpy" and asker is not None and asker.locked is not None
        if need.url:
            wheel = self._choose(self._from_address(f"{name} @ {need.url}", need.url))
        elif name == "numpy" and not wheel and not wants_its_numpy and numpy_version() in limits:
            return
        elif (
            not wheel
            or not limits.contains(wheel.version, prereleases=True)
            or (wants_its_numpy and not wheel.locked)
        ):
            limits &= self._limits_of_others(name, asker)
            wheel = self.chosen[name] = self._fetch(name, limits, asker)
        if (followed := (wheel.path, frozenset(need.extras))) not in self._followed:
            self._followed.add(followed)
            for further in [*wheel.requirements(need.extras), *self._optional(wheel, need.extras)]:
                self._meet(further, wheel)

    def _optional(self, wheel: Wheel, extras: set[str]) -> list[Requirement]:
        """What a wheel asks for beyond its entry in the lock file, as pandas does time zones."""
        asked = wheel.declared_for_browser(extras) if wheel.locked else []
        names = (canonicalize_name(each.name) for each in asked)
        return [Requirement(name) for name in names if name in self._distribution.lock["packages"]]

    def _limits_of_others(self, name: str, asker: Wheel | None) -> SpecifierSet:
        others = [wheel for wheel in self.chosen.values() if wheel is not asker]
        needs = [need for wheel in others for need in wheel.requirements()]
        limits = (str(need.specifier) for need in needs if canonicalize_name(need.name) == name)
        return SpecifierSet(",".join(limits))

    def _fetch(self, name: str, limits: SpecifierSet, asker: Wheel | None) -> Wheel:
        """A pure package is newer on the index, and needs no other host."""
        locked = self._distribution.lock["packages"].get(name)
        if locked and (not limits or limits.contains(locked["version"], prereleases=True)):
            is_compiled = not locked["file_name"].endswith("-any.whl")
            if is_compiled or self._distribution.was_chosen or (asker and asker.locked):
                return self._from_distribution(name, locked, asker)
        try:
            return self._from_index(f"{name}{limits}")
        except CannotProceed as failure:
            which = f"{name}{limits}, which {asker.name} needs," if asker else f"{name}{limits}"
            more = f" Pyodide's distribution has {name} {locked['version']}." if locked else ""
            if (meant := package_for(name)) != name:
                more = f" That module's package is called {meant}."
            raise CannotProceed(
                f"{failure}\n\nNothing was added: {which} has no pure or WebAssembly wheel that "
                f"pip could get.{more}"
            ) from None

    def _from_distribution(self, name: str, locked: Locked, asker: Wheel | None) -> Wheel:
        try:
            return self._distribution.fetch(locked)
        except Unreachable:
            # Many networks allow only a mirror of the index, which has a few such wheels too.
            # But a set from the distribution is not completed from elsewhere.
            if not (self._distribution.was_chosen or (asker and asker.locked)):
                with contextlib.suppress(CannotProceed):
                    return self._from_index(f"{name}>={locked['version']},{self._limits[name]}")
            raise

    def _from_address(self, wanted: str, address: str) -> Wheel:
        if not urlsplit(address).path.endswith(".whl"):
            fix = "make one with `pip wheel --no-deps`, and add that file"
            raise CannotProceed(f"{address} is not the address of a wheel; {fix}.")
        return self._from_index(wanted)

    def _from_index(self, wanted: str) -> Wheel:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        return _read(download_for_browser([wanted.removesuffix(",")], folder))


def _read(path: Path) -> Wheel:
    try:
        return read_wheel(path)
    except Unusable as reason:
        raise CannotProceed(f"{path.name} {reason}") from None
