from clara.templates.sentences import entries
from tests.office import BIKES


def test_spanish_has_every_sentence_that_english_has():
    assert entries("es").keys() == entries("en").keys()


def test_what_people_write_stays_text(office):
    office.dana.emails(f"{BIKES} {{{{ 7*7 }}}}", subject="{% raise %}")
    assert "{{ 7*7 }}" in office.maya.last_mail().text and "49" not in office.maya.last_mail().text.partition("Ref:")[0]
