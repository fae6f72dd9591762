"""The process that parses one file from its standard input, and prints the result as one line of JSON."""

import json
import resource
import sys
from contextlib import suppress
from dataclasses import asdict

from clara.documents import cutting, formats
from clara.errors import ClaraError


def main(suffix: str, memory: int, seconds: int) -> None:
    # The cap on processor time ends this process even if its parent is gone.
    for kind, most in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds + 1), (resource.RLIMIT_CORE, 0)):
        with suppress(ValueError):  # a lower cap is in force already
            resource.setrlimit(kind, (most, most))
    try:
        content = sys.stdin.buffer.read()
        parts, notes = formats.parts_of(f"file{suffix}", content)
        _say(passages=[asdict(passage) for passage in cutting.passages_from(parts)], notes=notes)
    except ClaraError as error:
        _say(refusal=str(error))
    except MemoryError:
        sys.exit(1)
    except Exception:  # each library has its own errors for a broken file
        _say(refusal=formats.DAMAGED)
        raise


def _say(**message: object) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
