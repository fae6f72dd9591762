"""Which policies Claude is shown when a property has more than a request should carry."""

from collections import Counter
from collections.abc import Sequence

from clara.judges.picture import KnownPolicy
from clara.text import wording

LONGEST_POLICY = 6_000  # characters; a longer one is left out, since the part cut off might hold the exception
ALL_POLICIES = 100_000
SHORTLIST = 30_000
_FRAME = 50  # what JSON adds to each


def whole(policies: Sequence[KnownPolicy]) -> list[KnownPolicy] | None:
    """All of them in a fixed order, so that the cache holds, or None if they are too many."""
    shown = sorted((p for p in policies if _size(p) <= LONGEST_POLICY), key=lambda policy: policy.id)
    return shown if sum(map(_size, shown)) <= ALL_POLICIES else None


def nearest(policies: Sequence[KnownPolicy], text: str, first: Sequence[int]) -> list[KnownPolicy]:
    """Those in `first`, then those that share the rarest words with the text, as far as there is room."""
    asked = wording.subjects(text)
    shared = {
        p.id: asked & wording.subjects(f"{p.question} {p.answer}") for p in policies if _size(p) <= LONGEST_POLICY
    }
    uses = Counter(stem for stems in shared.values() for stem in stems)
    ranked = sorted(
        (policy for policy in policies if policy.id in shared),
        key=lambda policy: (policy.id not in first, -sum(1 / uses[stem] for stem in shared[policy.id])),
    )
    room = SHORTLIST
    return [policy for policy in ranked if (room := room - _size(policy)) >= 0]


def _size(policy: KnownPolicy) -> int:
    return len(policy.question) + len(policy.answer) + _FRAME
