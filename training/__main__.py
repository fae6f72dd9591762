"""`python -m training [NAME...]` fits the named classifiers, or all whose examples or features have changed."""

import sys

from training import fitting, recipe

for name in sys.argv[1:] or [name for name in recipe.names() if not recipe.named(name).is_fitted()]:
    print(f"Fitting {name}", flush=True)
    each = recipe.named(name)
    fitting.fit(each, each.examples(), each.classifier.path)
