"""Fits a recipe's weights: logistic regression over a text's features and its likeness to landmarks."""

from collections import Counter
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray
from scipy import optimize, sparse, special
from sklearn.cluster import KMeans
from sklearn.feature_extraction import DictVectorizer

from clara.errors import ClaraError
from clara.text import embedding
from clara.text.classifier import Matrix, likeness, unit_rows
from clara.text.vectors import Vectors
from training.recipe import Examples, Recipe

ROUNDS = 120


def fit(recipe: Recipe, examples: Examples, path: Path) -> None:
    prepared = recipe.prepared(examples)
    seen = Counter(name for features in prepared.features for name in features)
    names = sorted(name for name, count in seen.items() if count > 1)  # one that is seen once only adds bulk
    rows = DictVectorizer(dtype=np.float32).fit([dict.fromkeys(names, 1)]).transform(prepared.features)
    labels, wanted = np.unique(prepared.labels, return_inverse=True)
    alone = beside = _regression(recipe, rows, np.zeros((len(wanted), 0), dtype=np.float32), wanted)
    landmarks, pulls = np.zeros((0, embedding.WIDTH), dtype=np.int8), np.zeros((0, len(labels)))
    if prepared.meanings:
        vectors = vectors_of(prepared.meanings)
        landmarks = _landmarks(vectors, recipe.landmarks)
        spread = recipe.meaning_weight * _whitening(unit_rows(landmarks))
        both = _regression(recipe, rows, likeness(vectors, unit_rows(landmarks)) @ spread, wanted)
        beside, pulls = both[: len(alone)], spread @ both[len(alone) :]
    step = np.float32(max(np.abs(alone).max(), np.abs(beside).max()) / 127)  # a byte a weight keeps the file small
    np.savez_compressed(
        path,
        labels=labels,
        features=np.frombuffer("\n".join(names).encode(), dtype=np.uint8),
        alone=np.round(alone / step).astype(np.int8),
        beside=np.round(beside / step).astype(np.int8),
        step=step,
        landmarks=landmarks,
        pulls=pulls.astype(np.float32),
        fingerprint=recipe.fingerprint(prepared),
    )


def vectors_of(texts: list[str]) -> Matrix:
    if (embedder := embedding.shared()) is None:
        raise ClaraError(f"Fitting needs the model {embedding.MODEL}, which could not be loaded.")
    return Vectors(platformdirs.user_cache_path("clara", ensure_exists=True) / "examples.db").of(texts, embedder)


def _landmarks(vectors: Matrix, count: int) -> NDArray[np.int8]:
    """The centres of clusters, rounded to a few bits."""
    centres = KMeans(count, init="random", n_init=1, max_iter=8, random_state=0).fit(vectors).cluster_centers_
    return np.asarray(np.round(31 * centres / np.abs(centres).max(axis=1, keepdims=True)), dtype=np.int8)


def _whitening(landmarks: Matrix) -> Matrix:
    """Makes likenesses to overlapping landmarks independent of each other (Nyström's method)."""
    sizes, axes = np.linalg.eigh(likeness(landmarks, landmarks))
    return np.asarray(axes / np.sqrt(np.maximum(sizes, 1e-3)), dtype=np.float32)


def _regression(recipe: Recipe, rows: sparse.csr_matrix, dense: Matrix, wanted: NDArray[np.intp]) -> Matrix:
    """A row of weights for each feature, the bias, and each dense column.

    scikit-learn takes one matrix, and with the dense columns in a sparse one a fit takes ten times as long.
    """
    rows = sparse.hstack([rows, np.ones((len(wanted), 1), dtype=np.float32)], format="csr")
    counts, width = np.bincount(wanted), rows.shape[1]
    weight = counts[wanted] ** -recipe.balance
    weight = (weight / weight.mean()).astype(np.float32)[:, None]
    truth = np.eye(len(counts), dtype=np.float32)[wanted]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        table = flat.reshape(-1, len(counts)).astype(np.float32)
        logs = special.log_softmax(rows @ table[:width] + dense @ table[width:], axis=1)
        error = weight * (np.exp(logs) - truth)
        slope = np.vstack([rows.T @ error, dense.T @ error]).ravel() + flat / recipe.looseness
        return float(flat @ flat / 2 / recipe.looseness - (weight * truth * logs).sum(dtype=np.float64)), slope

    start = np.zeros((width + dense.shape[1]) * len(counts))
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS, "maxcor": 5})
    return np.asarray(best.x.reshape(-1, len(counts)), dtype=np.float32)
