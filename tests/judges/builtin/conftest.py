import pytest

from clara.text import embedding


@pytest.fixture(params=["with the model", "without it"])
def embedder(request):
    if request.param == "without it":
        return None
    return embedding.shared() or pytest.skip("The sentence model could not be loaded.")
