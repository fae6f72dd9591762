"""The judge that needs no API key. It sorts, matches and suggests, and rewords nothing.

`message` reads a person's mail, with `sorting` for its kind, `details` for its plain facts and `matching` for the
policies. `reply` reads a colleague's, and `lessons` what it teaches. All their weights come from `training/`.
"""

from clara.judges.builtin.judge import BuiltinJudge

__all__ = ["BuiltinJudge"]
