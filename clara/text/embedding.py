"""The small sentence model that the built-in judge and life safety share."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Sequence
from datetime import datetime, timedelta
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from clara import clock

MODEL = "Xenova/all-MiniLM-L6-v2"
# The life-safety classifier was fitted to this revision's vectors: fit the classifiers again after changing it.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
WIDTH = 384
MAX_TOKENS = 128
MAX_CHARACTERS = 2000
RETRY_AFTER = timedelta(minutes=10)

log = logging.getLogger(__name__)


class Embedder:
    """Turns texts into unit vectors, reading the first 128 tokens of each. Safe across threads."""

    def __init__(self, weights: str, vocabulary: str, remember: int = 8192) -> None:
        # Imported here, so that commands which judge nothing start quickly.
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it plans a block of memory for each length of text, and gains no speed
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(vocabulary)
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self._remember = remember
        self._recent: OrderedDict[bytes, NDArray[np.float32]] = OrderedDict()
        self._lock = threading.Lock()

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        rows = np.empty((len(texts), WIDTH), dtype=np.float32)
        for place, text in enumerate(texts):
            rows[place] = self._recall(text[:MAX_CHARACTERS].encode(errors="replace"))
        return rows

    def knows(self, word: str) -> bool:
        """Whether the model's vocabulary has the word whole, which a misspelling seldom is."""
        return len(self._tokenizer.encode(word).ids) == 3  # with the marks for start and end

    def _recall(self, text: bytes) -> NDArray[np.float32]:
        name = blake2b(text, digest_size=16).digest()
        with self._lock:
            if name in self._recent:
                self._recent.move_to_end(name)
                return self._recent[name]
        vector = self._run(text.decode())
        with self._lock:
            self._recent[name] = vector
            if len(self._recent) > self._remember:
                self._recent.popitem(last=False)
        return vector

    def _run(self, text: str) -> NDArray[np.float32]:
        # One text at a time: the quantized model scales a whole batch together, so a text's
        # vector would depend on its neighbours.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: NDArray[np.float32] = self._session.run(None, feed)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


def fetch(name: str) -> str:
    """The path of one of the model's files. A cached file costs no network call."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    if isinstance(cached := try_to_load_from_cache(MODEL, name, revision=REVISION), str):
        return cached
    # The download alone would retry a hub that is out of reach for half a minute, with mail waiting. This asks once.
    get_hf_file_metadata(hf_hub_url(MODEL, name, revision=REVISION))
    return hf_hub_download(MODEL, name, revision=REVISION)


class LazyEmbedder:
    """Loads the model on first use, and after a failure leaves it alone for some minutes."""

    def __init__(self) -> None:
        self._embedder: Embedder | None = None
        self._failed_at: datetime | None = None
        self._lock = threading.Lock()

    def get(self) -> Embedder | None:
        # Only the first attempt is waited for: a retry that hangs must not stall other turns.
        if self._embedder is None and self._lock.acquire(blocking=self._failed_at is None):
            try:
                self._load_if_due()
            finally:
                self._lock.release()
        return self._embedder

    def trouble(self) -> str | None:
        """One line for the desk if the last attempt failed. It never starts a download."""
        if self._embedder or self._failed_at is None:
            return None
        return (
            f"The model {MODEL} could not be loaded from huggingface.co, so Clara answers only exact "
            "repeats and asks staff the rest. She tries again every 10 minutes."
        )

    def _load_if_due(self) -> None:
        if self._embedder or (self._failed_at and clock.now() - self._failed_at < RETRY_AFTER):
            return
        try:
            weights, vocabulary = map(fetch, FILES)
            self._embedder = Embedder(weights, vocabulary)
        except Exception as error:  # the hub, the runtime and the tokenizer share no narrower class
            log.warning("Could not load %s: %s", MODEL, type(error).__name__)
            self._failed_at = clock.now()


_model = LazyEmbedder()
shared = _model.get
trouble = _model.trouble
