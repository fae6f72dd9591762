"""Reads a file in a child process, under caps on memory and time, so that no file can take Clara down."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from typing import Any

from clara.documents import limits
from clara.documents.passage import Passage, Reading
from clara.errors import ClaraError


def read(name: str, content: bytes, progress: Callable[[int, int], None] | None = None) -> Reading:
    """A file's passages, in order. `progress` hears the pages done and the pages in all: one, unless it is a PDF."""
    try:
        return _read(name, content, progress or (lambda done, pages: None))
    except _Refusal as refusal:
        raise ClaraError(f"{' '.join(name.split()) or 'The file'} was not read. {refusal}") from None


class _Refusal(Exception):
    """Why a file was not read, and what to do."""


def _read(name: str, content: bytes, progress: Callable[[int, int], None]) -> Reading:
    if len(content) > limits.MAX_BYTES:
        raise _Refusal(f"It is larger than {limits.MAX_BYTES // limits.MB} MB. Save it without pictures, or split it.")
    if not content.strip():
        raise _Refusal("It is empty. Check that it is the right file.")
    suffix = re.search(r"\.[A-Za-z]\w{0,8}\Z", name.strip())
    result = _from_child(suffix[0] if suffix else "", content, progress)
    if "refusal" in result:
        raise _Refusal(result["refusal"])
    if not result["passages"]:
        raise _Refusal("No text was found in it. If its words are in pictures or drawn by a script, send them as text.")
    return Reading([Passage(**fields) for fields in result["passages"]], result["notes"])


def _from_child(suffix: str, content: bytes, progress: Callable[[int, int], None]) -> dict[str, Any]:
    command = [sys.executable, "-P", "-m", "clara.documents.child", suffix, str(limits.MEMORY), str(limits.SECONDS)]
    # The parsers get none of Clara's keys.
    environment = {name: value for name, value in os.environ.items() if name.startswith(("PYTHON", "LD_", "DYLD_"))}
    environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
    with tempfile.TemporaryFile() as source:
        source.write(content)
        source.seek(0)
        child = subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
        )
    late = threading.Event()

    def give_up() -> None:
        late.set()
        child.kill()

    timer = threading.Timer(limits.SECONDS, give_up)
    timer.start()
    paged = False
    with child:
        try:
            for line in child.stdout or ():
                if not line.endswith(b"\n"):
                    break
                message: dict[str, Any] = json.loads(line)
                if "progress" in message:
                    paged = True
                    progress(*message["progress"])
                    continue
                if "passages" in message and not paged:
                    progress(1, 1)
                return message
        finally:
            timer.cancel()
            child.kill()
    if late.is_set():
        raise _Refusal(f"Reading it took more than {limits.SECONDS} seconds. Split it into smaller files.")
    raise _Refusal("It is damaged, or needs more memory than Clara allows a file. Save it again, or split it.")
