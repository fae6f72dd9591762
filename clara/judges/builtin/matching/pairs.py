"""How likely it is that a policy settles a freely worded question. The examples are in `training/pairs`."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from clara.judges.builtin.matching import topics
from clara.judges.builtin.matching.repeating import BOOK, terms
from clara.text import spanish, wording
from clara.text.classifier import Classifier, Matrix
from clara.text.phrasebook import plain

Embed = Callable[[list[str]], Matrix]
JOINT = "\n"
GIVES = {name: BOOK.pattern(listed) for name, listed in BOOK.data["gives"].items()}
NEAR = 0.4  # the widest gap between words of one kind
WORD = 0.3  # the value of one word, against about 1 for a measure: a word has few examples behind it


def joined(asked: str, question: str, answer: str) -> str:
    return JOINT.join(" ".join(spanish.in_english(text).split()) for text in (asked, question, answer))


@lru_cache(maxsize=4)
def classifier(embed: Embed) -> Classifier:
    return Classifier(topics.WEIGHTS / "pairs.npz", partial(_features, embed=embed), _asked)


def _asked(pair: str) -> str:
    return pair.partition(JOINT)[0]


def _features(pair: str, embed: Embed) -> dict[str, float]:
    asked, question, answer = (pair + 2 * JOINT).split(JOINT)[:3]
    whole = f"{question} {answer}"
    texts = [asked, question, whole, answer, *dict.fromkeys(_named(f"{asked} {whole}"))]
    vectors = dict(zip(texts, embed(texts), strict=True))
    topic = topics.profile(asked, vectors[asked])
    found = {
        "like the question": float(vectors[asked] @ vectors[question]),
        "like the whole": float(vectors[asked] @ vectors[whole]),
        "like the answer": float(vectors[asked] @ vectors[answer]),
        "same topic": float(topic @ topics.profile(question, vectors[question])),
        "topic of the whole": float(topic @ topics.profile(whole, vectors[whole])),
        "plain topic": float(topic.max()),
        "length": float(np.log1p(len(asked.split()))) / 2,
        "length of the answer": float(np.log1p(len(answer.split()))) / 2,
        "denies alone": wording.denies(asked) and not wording.denies(whole),
        "answer denies": wording.denies(answer),
    }
    sides = {"asked": (asked, whole), "asked of the question": (asked, question), "taught": (question, asked)}
    for name, (text, within) in sides.items():
        found |= {f"{name}: {measure}": value for measure, value in _gaps(text, within, vectors).items()}
    for want in terms(asked)[0]:
        met = want in terms(question)[0] or (want in GIVES and GIVES[want].search(plain(answer)))
        found[f"{want} {'met' if met else 'unmet'}"] = 0.5
    found["wants the same"] = 0.5 * (terms(asked)[0] == terms(question)[0])
    said, words = set(map(wording.stem, wording.key(whole).split())), wording.key(asked).split()
    for stem in map(wording.stem, words):
        found[f"{'shared' if stem in said else 'new'} {'0' if stem[0].isdigit() else stem}"] = WORD
    return found | {f"opens {' '.join(words[:length])}": WORD for length in (1, 2)}


def _named(text: str) -> list[str]:
    return [word for word in wording.key(text).split() if wording.subjects(word) and not word[0].isdigit()]


def _gaps(text: str, within: str, vectors: dict[str, Matrix]) -> dict[str, float]:
    """How far the words of a text are from their nearest in another. A word weighs as much as it is like its text."""
    words, others, stems = _named(text), _named(within), wording.subjects(within)
    if not words or not others:
        return {"mean gap": 1, "worst gap": 1, "unshared": 1}
    rows, other_rows = (np.array([vectors[word] for word in each]) for each in (words, others))
    unshared = np.array([wording.stem(word) not in stems for word in words])
    gaps = unshared * (1 - (rows @ other_rows.T).max(axis=1))
    weights = np.maximum(rows @ vectors[text], 0.05) ** 2
    return {
        "mean gap": 2 * float(gaps @ weights / weights.sum()),
        "worst gap": 2 * float((gaps * weights / weights.max()).max()),
        "widest gap": float(gaps.max()),
        "all gaps": float(np.log1p(gaps.sum())),
        "near words": float(np.log1p(((gaps > 0) & (gaps < NEAR)).sum())),
        "unshared": float(unshared @ weights / weights.sum()),
    }
