"""The two tests on which an answer rests: the question is a repeat, or the policy covers all that it asks."""

from functools import cache
from itertools import pairwise

from clara.judgment.builtin.cues import cue, entries, has, listed, opens
from clara.judgment.builtin.gist import Gist
from clara.judgment.catalogue import topics
from clara.judgment.catalogue.lexicon import is_listed, language_of, runs, terms

# Equal terms can hide a difference that lies in the filler, which the model still sees.
REPEAT_COSINE = 0.55
RELATED_PROFILE = 0.5
TERSE = 4  # terms in an answer
AGREED = 0.4  # how sure of its topic a question must be to share it with a policy


def repeats(new: Gist, old: Gist) -> bool:
    """The same question, in the same or nearly the same words."""
    if new.words == old.words and new.terms == old.terms:
        return new.is_complete
    if not (new.is_complete and old.is_complete) or new.terms != old.terms or clash(new, old) or _reversed(new, old):
        return False
    if new.sense is None or old.sense is None:
        return False
    return new.language != old.language or float(new.sense.vector @ old.sense.vector) >= REPEAT_COSINE


def covers(asked: Gist, question: Gist, answer: frozenset[str], implied: frozenset[str]) -> bool:
    """Whether a policy speaks of each thing asked, and is about nothing narrower.

    `answer` holds the terms that the answer settles, and `implied` those that go without saying for this asker.
    """
    slight = listed("slight")
    named = asked.subjects - slight
    if not named or clash(asked, question) or _reversed(asked, question) or _turns_on_story(asked):
        return False
    left_out = question.terms - _with_kinds(asked.mentioned) - implied
    if left_out & listed("facets") and has("all_rules", asked.words):
        return False
    if _is_yes_or_no(question, answer):
        # The "no" to "Is there a fee for the gym?" is no answer to "Is there a gym?".
        if left_out - listed("wordless"):
            return False
        slight = listed("wordless")

    # "Is the fee refundable?" names a cost, but its answer need not give one.
    known = answer | implied | slight | (question.subjects if left_out - listed("facets") else question.terms)
    if not all(_is_covered(term, known, asked, question) for term in asked.terms):
        return False

    topic = asked.topic(AGREED) if asked.topic(AGREED) == question.topic(0) else None
    unasked = left_out - listed("facets") - slight - listed("understood") - _goes_with(topic)
    if any(term in listed("particular") or _is_exact(term) for term in unasked):
        return False
    if _with_kinds(named) & question.subjects:
        # "The garage" is not "the garage door opener", unless the topic says that they are asked alike.
        return not unasked or (topic is not None and not _qualifies(unasked, question, asked))
    # Only the answer speaks of it, perhaps in passing: "keys are at the office from noon" gives no office hours.
    return topic is not None or len(named) > 1 or "cost" in asked.terms or asked.mood == "may"


def settled_by(answer: str) -> frozenset[str]:
    """The answer's terms. A facet counts only on evidence: "there is a fee" gives no cost."""
    lower = answer.lower()
    shown = {term for term in entries("shows") if has(f"shows.{term}", lower)}
    said = terms(answer, language_of(answer))
    counted = {f"count of {term}" for found in cue("counted").finditer(lower) for term in terms(found[1], "en")[:1]}
    return _with_kinds(frozenset(said)) - listed("facets") | shown | counted


def related(one: Gist, other: Gist) -> bool:
    """Whether two passages of a message are on one subject."""
    if one.subjects & other.subjects - listed("vague") - listed("slight"):
        return True
    return bool(one.sense and other.sense and one.sense.profile @ other.sense.profile >= RELATED_PROFILE)


def clash(new: Gist, old: Gist) -> bool:
    return new.mood is not None and old.mood in listed(f"clashes.{new.mood}")


def _turns_on_story(asked: Gist) -> bool:
    """After "I was evicted once", "Can I apply?" is on another topic than it is alone."""
    whole = asked.whole_sense.topic(AGREED) if asked.whole_sense else None
    return asked.mood in ("can", "may") and whole not in (None, asked.topic(0))


def _is_yes_or_no(question: Gist, answer: frozenset[str]) -> bool:
    """Whether the answer takes its meaning from the question, having few words of its own."""
    return opens("aux", question.words) and len(answer - listed("facets")) <= TERSE


def _is_covered(term: str, known: frozenset[str], asked: Gist, question: Gist) -> bool:
    if term == "count" and any(f"count of {subject}" in known for subject in _with_kinds(asked.subjects)):
        return True
    if term.isdigit() and not any(map(str.isdigit, question.terms)):
        return term in known or "limit" in known  # "up to two" answers for three
    if _is_exact(term):
        return term in question.terms
    kind = entries("kind_of").get(term)
    # An answer on pets covers a dog, unless it speaks of cats alone.
    return term in known or (kind in known and not any(entries("kind_of").get(other) == kind for other in known))


def _qualifies(unasked: frozenset[str], question: Gist, asked: Gist) -> bool:
    compounded = any(
        set(pair) & unasked and set(pair) & asked.subjects
        for run in runs(question.focus, question.language)
        for pair in pairwise(run)
    )
    return compounded or not all(map(is_listed, unasked))


@cache
def _goes_with(name: str | None) -> frozenset[str]:
    """What every question on a topic is about: one reserves an elevator "for a move", said or not."""
    questions = [topic.question for topic in topics() if topic.name == name]
    return frozenset(term for text in questions if not has("either", text) for term in terms(text, "en"))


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
