"""A firm with more properties than fit a page."""

import pytest

from tests.office import BIKES


@pytest.fixture
def ada(office, desk):
    place = {"state": "CO", "timezone": "Mountain"}
    office.imports("properties", *(place | {"name": f"Building {n:02}"} for n in range(30)))
    return desk(office.ada)


def test_set_up_pages_and_searches_the_properties(ada):
    first = ada.open("/setup")
    assert len(first.titles) == 30
    assert first.follow("Next").titles == ["Building 29", "Juniper Court"]
    assert (
        first.press("Pause at all my properties")
        .texts("//div[@id='troubles']/p")[-1]
        .startswith("Clara is paused at 32")
    )
    assert ada.open("/setup?q=JUNIPER").titles == ["Juniper Court"]


@pytest.mark.parametrize("wildcard", ["%25", "_", "/"])
def test_a_search_has_no_wildcards(ada, wildcard):
    assert ada.open(f"/setup?q=Building{wildcard}0").titles == []


def test_the_scorecard_pages_the_properties_and_totals_them_all(office, ada):
    office.dana.emails(BIKES)
    office.waits(hours=2)
    office.omar.emails("Is there a sauna?")

    first = ada.open("/scorecard")
    assert "Prospects 0% of 2" in first.text and not first.texts("//tr[th = 'Juniper Court']")
    assert first.follow("Next").texts("//tr[th = 'Juniper Court']/td")[:4] == ["2", "0%", "", "0%"]
