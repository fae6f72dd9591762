"""The judge that needs no API key. It sorts, matches and suggests, and rewords nothing.

`message` reads a person's mail, with `sorting` and `grouping` for its kinds, `details` for its plain facts, and
`questions` and `matching` for the policies. `reply` reads a colleague's by its `reply_parts`, and `lessons` what it
teaches. All their weights come from `training/`.
"""

from clara.judges.builtin.judge import BuiltinJudge

__all__ = ["BuiltinJudge"]
