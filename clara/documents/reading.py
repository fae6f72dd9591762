"""Reads a file in a child process, under caps on memory and time, so that no file can take Clara down."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
from typing import Any

from clara.documents import limits
from clara.documents.passage import Passage, Reading
from clara.errors import ClaraError


def read(name: str, content: bytes) -> Reading:
    """A file's passages, in order."""
    try:
        return _read(name, content)
    except _Refusal as refusal:
        raise ClaraError(f"{' '.join(name.split()) or 'The file'} was not read. {refusal}") from None


class _Refusal(Exception):
    """Why a file was not read, and what to do."""


def _read(name: str, content: bytes) -> Reading:
    if len(content) > limits.MAX_BYTES:
        raise _Refusal(f"It is larger than {limits.MAX_BYTES // limits.MB} MB. Save it without pictures, or split it.")
    if not content.strip():
        raise _Refusal("It is empty. Check that it is the right file.")
    suffix = re.search(r"\.[A-Za-z]\w{0,8}\Z", name.strip())
    result = _from_child(suffix[0] if suffix else "", content)
    if "refusal" in result:
        raise _Refusal(result["refusal"])
    if not result["passages"]:
        raise _Refusal("No text was found in it. If its words are in pictures or drawn by a script, send them as text.")
    return Reading([Passage(**fields) for fields in result["passages"]], result["notes"])


def _from_child(suffix: str, content: bytes) -> dict[str, Any]:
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
    with child:
        try:
            line = child.stdout.readline() if child.stdout else b""
            if line.endswith(b"\n"):  # else it ended before it had said everything
                return dict(json.loads(line))
        finally:
            timer.cancel()
            child.kill()
    if late.is_set():
        raise _Refusal(f"Reading it took more than {limits.SECONDS} seconds. Split it into smaller files.")
    raise _Refusal("It is damaged, or needs more memory than Clara allows a file. Save it again, or split it.")
