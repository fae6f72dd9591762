"""What auto-responders write, and what people write that sounds like one or answers a page."""

from functools import partial

from clara.judges.responders import classifier
from training.recipe import Recipe, examples_in

# The meaning counts for less than the words: it tells the topic, which people and machines share.
RECIPE = Recipe(
    classifier.CLASSIFIER, partial(examples_in, "responders"), meaning_weight=0.6, looseness=40, balance=0.0
)
