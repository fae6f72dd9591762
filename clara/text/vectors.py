"""Keeps the sentence model's vectors on disk, for texts that are needed again after a restart."""

import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing
from hashlib import blake2b
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from clara.text.embedding import REVISION, WIDTH, Embedder

_AT_ONCE = 500


class Vectors:
    """A file that holds no text, only each vector under a hash of its text. Deleting it loses nothing but time."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()

    def of(self, texts: Sequence[str], embedder: Embedder) -> NDArray[np.float32]:
        rows = np.empty((len(texts), WIDTH), dtype=np.float32)
        for start in range(0, len(texts), _AT_ONCE):
            rows[start : start + _AT_ONCE] = self._some(texts[start : start + _AT_ONCE], embedder)
        return rows

    def _some(self, texts: Sequence[str], embedder: Embedder) -> list[NDArray[np.float32]]:
        names = {text: blake2b(f"{REVISION}{text}".encode(errors="replace"), digest_size=16).digest() for text in texts}
        with self._lock, closing(sqlite3.connect(self._path, timeout=30)) as store:
            store.execute("CREATE TABLE IF NOT EXISTS vectors (name BLOB PRIMARY KEY, vector BLOB)")
            marks = ",".join("?" * len(names))
            kept = dict(store.execute(f"SELECT * FROM vectors WHERE name IN ({marks})", list(names.values())))
            new = {name: embedder.embed([text]).tobytes() for text, name in names.items() if name not in kept}
            with store:
                store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", new.items())
        return [np.frombuffer(kept.get(names[text]) or new[names[text]], dtype=np.float32) for text in texts]
