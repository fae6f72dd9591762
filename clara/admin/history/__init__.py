"""Proposing policies from the answers that staff gave before Clara.

`importing` runs the steps: `threads` pairs questions with answers, `lessons` keeps what is general, with `renters`
to find what is not, and `merging` settles repeats and disagreements. `report` words the result.
"""
