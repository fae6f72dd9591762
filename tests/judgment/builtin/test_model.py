from datetime import timedelta

import numpy as np

from clara.judgment import embedding
from clara.judgment.catalogue import fit, topics


def test_a_text_has_one_unit_vector_whatever_its_batch_and_however_little_is_remembered():
    forgetful = embedding.Embedder(*map(embedding.fetch, embedding.FILES), remember=1)
    together = forgetful.embed(["Is there a gym?", "a much longer text " * 200, ""])
    assert np.array_equal(together[0], forgetful.embed(["Is there a gym?"])[0])
    assert np.allclose(np.linalg.norm(together, axis=1), 1, atol=1e-5)


def test_a_model_out_of_reach_is_reported_and_tried_again_only_later(monkeypatch, frozen):
    def refuse(name):
        raise OSError(name)

    model = embedding.LazyEmbedder()
    with monkeypatch.context() as outage:
        outage.setattr(embedding, "fetch", refuse)
        assert model.get() is None
    assert "exact repeats" in model.trouble()
    assert model.get() is None

    frozen.shift(timedelta(minutes=11))
    assert model.get() is not None
    assert model.trouble() is None


def test_the_fitted_part_was_built_from_todays_catalogue():
    for file, labelled in fit.examples().items():
        with np.load(file) as fitted:
            assert fitted["digest"] == fit.digest(labelled), "run: python -m clara.judgment.catalogue.fit"


def test_the_coverage_list_holds_only_policy_topics():
    stages = {topic.name: topic.stage for topic in topics()}
    assert stages["bike_storage"] == "inquiry"
    assert "thanks" not in stages
