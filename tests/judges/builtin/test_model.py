from datetime import timedelta

import huggingface_hub
import numpy as np
import pytest

from clara.judges.catalogue import topics
from clara.text import embedding

PINNED = "751bff37182d3f1213fa05d7196b954e230abad9"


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


def test_the_coverage_list_holds_only_policy_topics():
    stages = {topic.name: topic.stage for topic in topics()}
    assert stages["bike_storage"] == "inquiry"
    assert "thanks" not in stages


@pytest.fixture
def hub_cache(tmp_path, monkeypatch):
    """An empty Hugging Face cache, and the model's folder in it."""
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    return tmp_path / "models--Xenova--all-MiniLM-L6-v2"


def download_of_main(folder, revision):
    """What a fetch with no revision leaves in the cache."""
    for file, text in {"refs/main": revision, f"snapshots/{revision}/tokenizer.json": "{}"}.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text)


def test_the_cached_revision_is_used_with_no_network_call_though_upstream_has_moved(hub_cache, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    for newest in (PINNED, "f" * 40):
        download_of_main(hub_cache, newest)
        assert PINNED in embedding.fetch("tokenizer.json")


def test_a_cache_of_another_revision_is_passed_over_and_the_pinned_one_fetched(hub_cache, monkeypatch):
    download_of_main(hub_cache, "f" * 40)
    asked = []
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", asked.append)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, revision="main": revision)
    assert embedding.fetch("tokenizer.json") == PINNED
    assert f"/resolve/{PINNED}/" in asked[0]
