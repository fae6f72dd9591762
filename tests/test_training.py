import pytest

from training import recipe


@pytest.mark.parametrize("name", recipe.names())
def test_the_weights_were_fitted_to_the_examples_as_they_stand(name):
    assert recipe.named(name).is_fitted(), f"Run `python -m training {name}`."
