"""A copy of Pyodide's distribution: on its own host, on a mirror, or in a folder."""

import functools
import http.client
import shutil
import ssl
import sys
import urllib.request
from pathlib import Path
from urllib.parse import quote

import truststore

from site_builder.book.wheel import Unusable, Wheel, read_wheel
from site_builder.core.distribution import (
    LOCK_FILE,
    Lock,
    Locked,
    own_address,
    own_lock,
    parse_lock,
)
from site_builder.core.problems import CannotProceed

_PATIENCE_SECONDS = 30


class Unreachable(CannotProceed):
    pass


class Distribution:
    """Without a `place`, it is Pyodide's host, checked against the lock file that we carry."""

    def __init__(self, place: str | None, scratch: Path) -> None:
        self.was_chosen = place is not None
        self._place = place or own_address()
        self._scratch = scratch

    @functools.cached_property
    def lock(self) -> Lock:
        if not self.was_chosen:
            return own_lock()
        try:
            lock = parse_lock(self._download(LOCK_FILE).read_bytes())
        except ValueError as error:
            raise CannotProceed(f"{LOCK_FILE} in {self._place} is damaged: {error}.") from None
        if (its := lock["info"]["abi_version"]) != (ours := own_lock()["info"]["abi_version"]):
            raise CannotProceed(
                f"The packages in {self._place} are for another line of Pyodide ({its}, not "
                f"{ours}). Those that fit are at {own_address()}"
            )
        return lock

    def fetch(self, locked: Locked) -> Wheel:
        name = locked["file_name"]
        print(f"Fetching {name}…", file=sys.stderr)
        try:
            return read_wheel(self._download(name), locked)
        except Unusable as reason:
            raise CannotProceed(f"Nothing was added: {name} in {self._place} {reason}.") from None

    def _download(self, name: str) -> Path:
        is_address = "://" in self._place
        folder = self._place if is_address else Path(self._place).expanduser().resolve().as_uri()
        address, file = f"{folder.rstrip('/')}/{quote(name)}", self._scratch / name
        try:
            with (
                urllib.request.urlopen(
                    address,
                    timeout=_PATIENCE_SECONDS,
                    context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                ) as response,
                file.open("wb") as saved,
            ):
                shutil.copyfileobj(response, saved)
        except (OSError, http.client.HTTPException) as error:
            fix = "--from takes the folder or address that holds it"
            if not self.was_chosen:
                fix = "download Pyodide's full release, unpack it, and name that folder with --from"
            cause = getattr(error, "reason", error)
            raise Unreachable(
                f"Nothing was added: {name} could not be had from {self._place} ({cause}); {fix}."
            ) from None
        return file
