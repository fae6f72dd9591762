"""Keeps the sentence model's vectors on disk, for texts that are needed again after a restart."""

import logging
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clara.text.embedding import REVISION, WIDTH, Embedder

Vector = NDArray[np.float32]
_AT_ONCE = 500
_PATIENCE = 0.5  # seconds to wait for another writer; embedding again is quicker than waiting long

log = logging.getLogger(__name__)


class Vectors:
    """A file that holds no text, only each vector under a hash of its text.

    Deleting it loses nothing but time, and so does a file that is damaged or cannot be written.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def of(self, texts: Sequence[str], embedder: Embedder) -> NDArray[np.float32]:
        """A row for each text. Those that the file lacks are embedded and added."""
        found = self.kept(texts)
        missing = [text for text in dict.fromkeys(texts) if text not in found]
        for start in range(0, len(missing), _AT_ONCE):
            some = missing[start : start + _AT_ONCE]
            self._keep(new := dict(zip(some, embedder.embed(some), strict=True)))
            found |= new
        return np.array([found[text] for text in texts], dtype=np.float32).reshape(-1, WIDTH)

    def kept(self, texts: Sequence[str]) -> dict[str, Vector]:
        """The vectors that the file has already."""
        named, found = {_name(text): text for text in texts}, {}
        names = list(named)
        with suppress(sqlite3.Error), self._opened() as store:
            for start in range(0, len(names), _AT_ONCE):
                some = names[start : start + _AT_ONCE]
                query = f"SELECT name, vector FROM vectors WHERE name IN ({','.join('?' * len(some))})"
                for name, saved in store.execute(query, some):
                    if name in named and (vector := _intact(saved)) is not None:
                        found[named[name]] = vector
        return found

    def _keep(self, new: Mapping[str, Vector]) -> None:
        rows = [(_name(text), vector.tobytes()) for text, vector in new.items()]
        try:
            with self._opened() as store, store:
                store.execute("CREATE TABLE IF NOT EXISTS vectors (name BLOB PRIMARY KEY, vector BLOB)")
                store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)
        except sqlite3.Error as error:
            log.warning("Could not keep vectors in %s: %s", self._path, error)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=_PATIENCE)) as store:
                store.execute("PRAGMA synchronous = OFF")
                yield store
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                with suppress(OSError):
                    self._path.unlink()  # so that the next write starts afresh
            raise


def in_home(home: Path) -> Vectors:
    """Where an installation keeps its policies' vectors."""
    return Vectors(home / "vectors.db")


def _name(text: str) -> bytes:
    return blake2b(f"{REVISION}{text}".encode(errors="replace"), digest_size=16).digest()


def _intact(saved: object) -> Vector | None:
    """SQLite does not notice damage inside a value, but every vector has length 1."""
    if not isinstance(saved, bytes) or len(saved) != 4 * WIDTH:
        return None
    vector = np.frombuffer(saved, dtype=np.float32)
    return vector if abs(np.vdot(vector, vector) - 1) < 1e-3 else None
