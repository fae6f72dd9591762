"""Which policy answers a question, which come close, and whether two questions are one."""

from clara.judges.builtin.matching.index import Index, index_of, repeats, topic_of

__all__ = ["Index", "index_of", "repeats", "topic_of"]
