"""What staff write about an outage: for everyone, for one home, that it is over, or on another subject."""

from functools import partial

from clara.judges.builtin import outages
from training.outage_reports import filled_in
from training.recipe import Recipe

RECIPE = Recipe(outages.NEWS, partial(filled_in, "outage_news"), landmarks=150, meaning_weight=1, looseness=40)
