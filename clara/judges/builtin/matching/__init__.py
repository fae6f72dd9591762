"""Which policy answers a question, which come close, and whether two questions are one.

`nearness` ranks policies, with `topics` for what each is about. `index` then answers with one only if the question
repeats it (`repeating`) or if a classifier is sure that it settles the question (`pairs`).
"""

from clara.judges.builtin.matching.index import Index, bears, index_of
from clara.judges.builtin.matching.nearness import store_vectors
from clara.judges.builtin.matching.repeating import repeats
from clara.judges.builtin.matching.topics import topic_of

__all__ = ["Index", "bears", "index_of", "repeats", "store_vectors", "topic_of"]
