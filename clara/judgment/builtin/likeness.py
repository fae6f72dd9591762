"""The two tests on which an answer rests: the question is a repeat, or the policy covers all that it asks."""

from itertools import pairwise

from clara.judgment.builtin.cues import cue, entries, has, listed
from clara.judgment.builtin.gist import Gist
from clara.judgment.builtin.passages import stands_alone
from clara.judgment.catalogue.lexicon import language_of, terms

# Equal terms can hide a difference that lies in the filler, which the model still sees.
REPEAT_COSINE = 0.55


def repeats(new: Gist, old: Gist) -> bool:
    """The same question, in the same or nearly the same words."""
    if new.words == old.words and new.terms == old.terms:
        return stands_alone(new.focus) or new.terms > listed("facets") & new.terms
    if not new.subjects or new.terms != old.terms or clash(new, old) or _reversed(new, old):
        return False
    if new.sense is None or old.sense is None:
        return False
    return new.language != old.language or float(new.sense.vector @ old.sense.vector) >= REPEAT_COSINE


def covers(asked: Gist, question: Gist, answer: frozenset[str], implied: frozenset[str]) -> bool:
    """Whether a policy speaks of each thing asked, and is about nothing narrower.

    `answer` holds the terms that the answer settles, and `implied` those that go without saying for this asker.
    """
    if not asked.subjects or clash(asked, question) or _reversed(asked, question):
        return False
    unasked = question.terms - _with_kinds(asked.mentioned) - implied
    if _narrower(question, unasked, asked):
        return False
    # "Is the fee refundable?" names a cost, but its answer need not give one.
    known = answer | (question.subjects if unasked - listed("facets") else question.terms)
    missing = asked.terms - known - listed("slight") - implied
    if any(_is_exact(term) for term in asked.terms - question.terms):
        return False
    if any(entries("kind_of").get(term) not in known for term in missing):
        return False
    # What is asked must be the policy's subject, and not a thing that its answer mentions in passing.
    return bool(_with_kinds(asked.subjects) & question.subjects) and _same_aspect(asked, question, answer)


def settled_by(answer: str) -> frozenset[str]:
    """The answer's terms. A facet counts only on evidence: "there is a fee" gives no cost."""
    lower = answer.lower()
    shown = {term for term in entries("shows") if has(f"shows.{term}", lower)}
    return _with_kinds(frozenset(terms(answer, language_of(answer)))) - listed("facets") | shown


def clash(new: Gist, old: Gist) -> bool:
    return new.mood is not None and old.mood in listed(f"clashes.{new.mood}")


def _narrower(question: Gist, unasked: frozenset[str], asked: Gist) -> bool:
    qualifiers = {left for left, right in pairwise(question.sequence) if right in asked.subjects}
    qualifiers -= listed("facets") | listed("slight")
    return any(term in listed("particular") or term in qualifiers or _is_exact(term) for term in unasked)


def _same_aspect(asked: Gist, question: Gist, answer: frozenset[str]) -> bool:
    """ "Where is the gym?" settles that there is one, and not whether one must join it."""
    return asked.mood not in ("must", "will") or asked.mood == question.mood or asked.subjects <= answer


def _is_exact(term: str) -> bool:
    return term.isdigit() or term in listed("exact")


def _with_kinds(found: frozenset[str]) -> frozenset[str]:
    return found | {kind for term, kind in entries("kind_of").items() if term in found}


def _reversed(new: Gist, old: Gist) -> bool:
    """ "From a studio to a one-bedroom" is not "from a one-bedroom to a studio"."""
    here, there = _after_pivot(new), _after_pivot(old)
    return any(here[word] != there[word] for word in here.keys() & there.keys())


def _after_pivot(gist: Gist) -> dict[str, tuple[str, ...]]:
    pivots = cue("pivot").finditer(gist.words)
    return {pivot[0]: terms(gist.words[pivot.end() :], gist.language)[:1] for pivot in pivots}
