"""Single sentences from a resident who has a repair under way: what do they say of it?"""

from functools import partial

from clara.judges.builtin import repairs
from training.recipe import Recipe, examples_in

RECIPE = Recipe(repairs.COMEBACKS, partial(examples_in, "comebacks"), landmarks=300, meaning_weight=1, looseness=60)
