"""Rebuilds fitted.npz from wordings.toml and the topic catalogue: `python -m clara.judgment.life_safety.fit`."""

import tomllib
from pathlib import Path

import numpy as np

from clara.judgment import embedding
from clara.judgment.catalogue.listing import classes
from clara.judgment.life_safety.classifier import FITTED, features
from clara.judgment.phrasebook import entries
from clara.records.vocabulary import Hazard

SAFE = "safe"
# The share of safe wordings that may alarm in cross-validation. A sixth of them are deliberate
# near misses, so everyday mail alarms less often.
FALSE_ALARMS = 0.022


def examples() -> dict[str, str]:
    """Each wording with its hazard, or SAFE."""
    everyday = {text: SAFE for topic in classes() if topic.name != "emergency" for text in topic.wordings}
    own = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))
    return everyday | {text: label for label, listed in own.items() for text in entries(listed)}


def fit(embedder: embedding.Embedder) -> None:
    # Installed only with the dev extra.
    from scipy.sparse import csr_array, vstack  # type: ignore[import-untyped]
    from sklearn.linear_model import LogisticRegression, RidgeClassifier
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    labelled = examples()
    rows = vstack([csr_array([features(text, embedder)]) for text in labelled])
    labels = np.array(list(labelled.values()))
    dangerous = labels != SAFE

    model = RidgeClassifier(fit_intercept=False)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    unseen = cross_val_predict(model, rows, dangerous, cv=folds, method="decision_function")
    threshold = np.quantile(unseen[~dangerous], 1 - FALSE_ALARMS)
    print(f"Cross-validated, the classifier alone catches {np.mean(unseen[dangerous] > threshold):.0%}.")
    alarm = model.fit(rows, dangerous).coef_.flatten()
    alarm[-1] -= threshold  # the last feature is always 1

    kinds = LogisticRegression(C=20, fit_intercept=False, max_iter=500).fit(rows[dangerous], labels[dangerous])
    hazards = [Hazard(name).value for name in kinds.classes_]
    np.savez_compressed(FITTED, alarm=alarm.astype(np.float16), kinds=kinds.coef_.astype(np.float16), hazards=hazards)


if __name__ == "__main__":
    if (shared := embedding.shared()) is None:
        raise SystemExit(embedding.trouble())
    fit(shared)
