"""A script that runs on by itself in an engine of its own, with no files and no network.

It can only ask, through shared memory, and wait for the reply. So it can be handed a file in the
middle of a computation, and be ended at any time. assets/src/python/shell/host.ts is its end.
"""

import contextlib
import json
import signal
import struct
import time
from collections.abc import Callable
from typing import Any, cast

from site_builder.core import engine

_TURN, _HOSTS_TURN = 0, 1
_LENGTH_AT, _SIGNAL_AT, _BODY_AT = 4, 8, 12
_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.0001, 0.005


class Guest:
    """`bundle` names a file of assets/src/engine/ that exports `mailbox` and `serve`."""

    def __init__(self, bundle: str) -> None:
        self._cleanup = contextlib.ExitStack()
        context = self._cleanup.enter_context(engine.apart(bundle))
        self._mailbox = cast(memoryview, context.eval("engine.mailbox")).cast("B")
        context.eval("setTimeout(engine.serve)")

    def listen(self, while_waiting: Callable[[], None]) -> tuple[str, Any]:
        """Its next question: a kind, and what that is about. To give up, raise in the callback."""
        wait = _FIRST_WAIT_SECONDS
        while self._mailbox[_TURN] != _HOSTS_TURN:
            while_waiting()
            time.sleep(wait)
            wait = min(1.2 * wait, _LONGEST_WAIT_SECONDS)
        _order_memory()
        (length,) = struct.unpack_from("<I", self._mailbox, _LENGTH_AT)
        kind, about = json.loads(bytes(self._mailbox[_BODY_AT : _BODY_AT + length]))
        return kind, about

    def reply(self, data: bytes) -> None:
        self._mailbox[_BODY_AT : _BODY_AT + len(data)] = data
        struct.pack_into("<I", self._mailbox, _LENGTH_AT, len(data))
        _order_memory()
        self._mailbox[_TURN] = 0

    def interrupt(self) -> None:
        self._mailbox[_SIGNAL_AT] = signal.SIGINT

    def close(self) -> None:
        del self._mailbox
        self._cleanup.close()


def _order_memory() -> None:
    """An Arm processor may reorder reads and writes, but not across the taking of Python's lock."""
    time.sleep(0)
