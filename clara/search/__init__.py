"""The full-text index behind the desk's search.

Triggers note each changed row in a queue, whoever wrote it, so a turn does no indexing. `indexing` empties the queue,
`terms` says what a text is found by, and `index` is all that differs between SQLite and PostgreSQL. The index is made
from the records alone, so no backup holds it.
"""
