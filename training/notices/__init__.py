"""Texts from short codes: codes, adverts and receipts, or something that the office must act on."""

from functools import partial

from clara.judges.builtin import notices
from training.recipe import Recipe, examples_in

RECIPE = Recipe(notices.NOTICES, partial(examples_in, "notices"), landmarks=300, looseness=40)
