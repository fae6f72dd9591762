"""Recognises a colleague's later reply that only adds to their earlier answer, or changes one figure in it."""

import re
import tomllib
from importlib.resources import files

from clara.text import wording

_WORDS = tomllib.loads(files(__package__).joinpath("amending.toml").read_text("utf-8"))
_AROUND_A_FIGURE = frozenset(_WORDS["around_a_figure"].split())
_FIGURE = re.compile(r"\$?\d+(?:[.,:]\d+)*")


def adds(later: str) -> bool:
    return re.match(_WORDS["adds"], wording.key(later)) is not None


def with_new_figure(earlier: str, later: str) -> str | None:
    """The earlier answer with its one price or number replaced, if the later reply gives a new one and nothing else."""
    new = _FIGURE.findall(later)
    other_words = set(wording.key(_FIGURE.sub(" ", later)).split())
    if len(new) != 1 or not other_words <= _AROUND_A_FIGURE | set(wording.key(earlier).split()):
        return None
    old = [found for found in _FIGURE.finditer(earlier) if found[0].startswith("$") == new[0].startswith("$")]
    if len(old) != 1:
        return None
    before, after = earlier[: old[0].start()], earlier[old[0].end() :]
    # Staff leave the "$" out, so beside a price a bare number must say what it counts.
    may_be_the_price = "$" in earlier and "$" not in new[0] and other_words.isdisjoint(wording.key(after).split()[:1])
    return None if may_be_the_price else before + new[0] + after
