"""Questions with their replies: does the reply hold for everyone?"""

from functools import partial

from clara.judges.builtin import lessons
from training.recipe import Recipe, examples_in

RECIPE = Recipe(lessons.SCOPES, partial(examples_in, "scopes"), landmarks=300, meaning_weight=1)
