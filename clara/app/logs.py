"""JSON lines on standard error, which hold no token, address or message text.

Clara's own records are written to name things by id. A library's record and an exception's text may quote
anything, so only their origin is kept.
"""

import json
import logging
import os
import re
import sys
import threading
import traceback
from pathlib import Path
from types import TracebackType

from clara import clock

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_SECRET = re.compile(r"\S{0,200}@\S+|\S{0,200}://\S+|[\w+/=-]{32,}")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "at": clock.now().isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
        }
        if record.name.partition(".")[0] == "clara":
            line["event"] = _SECRET.sub("…", record.getMessage())
            line |= {name: value for name, value in vars(record).items() if name not in _STANDARD}
        else:
            line["event"] = f"{record.funcName} at {record.filename}:{record.lineno}"
        if record.exc_info and (error := record.exc_info[1]):
            line |= _origin(error)
        return json.dumps(line, default=lambda value: type(value).__name__)


class _Plain(logging.Logger):
    """Some libraries give their logger a handler when they are imported, which would print their words."""

    def addHandler(self, hdlr: logging.Handler) -> None:
        pass


def start(level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    logging.getLogger("clara").setLevel(level)
    logging.lastResort = handler
    logging.setLoggerClass(_Plain)
    for logger in list(logging.root.manager.loggerDict.values()):
        if isinstance(logger, logging.Logger):
            logger.handlers.clear()
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    logging.captureWarnings(True)
    sys.excepthook = _uncaught
    threading.excepthook = lambda raised: _uncaught(raised.exc_type, raised.exc_value, raised.exc_traceback)


def _uncaught(_kind: type[BaseException], error: BaseException | None, _trace: TracebackType | None) -> None:
    logging.getLogger(__name__).critical("uncaught error", exc_info=error)


def _origin(error: BaseException) -> dict[str, object]:
    frames = traceback.extract_tb(error.__traceback__)
    cause = error.__cause__ or error
    # Such as SQLITE_FULL, PostgreSQL's 53100, or the system's 28.
    codes = (getattr(cause, name, None) for name in ("sqlite_errorname", "sqlstate", "errno"))
    return {
        "error": type(error).__name__,
        "code": next(filter(None, codes), None),
        "frames": [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames],
    }
