"""What colleagues write about a repair, whole and clause by clause: where does it leave the work?"""

from functools import partial

from clara.judges.builtin import repairs
from training.recipe import Recipe, examples_in

# The meaning counts for less than the words: it tells the topic, which all the labels share.
RECIPE = Recipe(repairs.PROGRESS, partial(examples_in, "progress"), landmarks=300, meaning_weight=0.8, looseness=60)
