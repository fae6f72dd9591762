"""Whether a text from a short code needs somebody. The labels are those of `training/notices`.

These have a classifier of their own: they read like a person's short message, and would teach `sorting` to drop those.
"""

from pathlib import Path

from clara.text.classifier import Classifier
from clara.text.embedding import Embedder

NOTICES = Classifier(Path(__file__).parent / "weights" / "notices.npz")
IDLE = 0.9  # the least odds at which a text reaches nobody; a lost request is worse than a needless mail


def needs_nobody(text: str, embedder: Embedder | None) -> bool:
    return NOTICES.odds(text, embedder)["idle"] >= IDLE
