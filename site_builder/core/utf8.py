"""Makes UTF-8 the default for all text, as it is in the page, whatever the machine's locale."""

import codecs
import locale
import os
import signal
import subprocess
import sys


def restart_in_utf8_mode() -> None:
    """Python fixes its defaults as it starts. This returns only if they are right already."""
    defaults = (locale.getpreferredencoding(False), sys.getfilesystemencoding())
    if all(codecs.lookup(name).name == "utf-8" for name in defaults):
        return
    os.environ["PYTHONUTF8"] = "1"  # for any Python that the book's code starts
    command = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    # Windows cannot replace a process. The new one hears Ctrl-C too, and ends this one by ending.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
