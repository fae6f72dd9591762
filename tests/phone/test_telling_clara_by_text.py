"""A texted instruction, and the answers to Clara's questions about it, never land on a matter that is open."""

import pytest


@pytest.fixture(autouse=True)
def an_urgent_matter_is_open(office, dana):
    office.on_file(office.omar, unit="112")
    office.imports(
        "people", {"name": "Omar Roy", "email": "roy@example.net", "property": "Juniper Court", "stage": "resident"}
    )
    dana.texts("We have no hot water at all")


def test_which_one_a_rewrite_and_send(office, dana, sam):
    before = len(dana.received)
    assert "Which one" in sam.texts("Tell Omar that his sink is fixed")
    assert "His sink is fixed" in sam.texts("112")
    assert "Your sink is fixed" in sam.texts("Your sink is fixed")
    assert "on its way to Omar Haddad" in sam.texts("SEND")
    assert "Your sink is fixed" in office.omar.last_mail().text and len(dana.received) == before


def test_a_numbered_text_is_still_about_its_matter(office, dana, sam):
    sam.texts("Tell Omar Haddad that his sink is fixed")
    if "Reply SEND" in sam.texts("#1 The plumber will be there at 3pm today."):
        sam.texts("SEND")
    assert "3pm" in dana.last and not office.omar.mails
