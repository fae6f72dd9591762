import pytest

from clara.text.spanish import glossary


@pytest.mark.parametrize(
    ("text", "gloss"),
    [
        ("Mi papá se desmayó", "my father fainted"),
        ("¿Dónde está la llave de paso?", "where is the shutoff valve?"),
        ("hay humo en el 4B", "there is smoke in the 4b"),
    ],
)
def test_spanish_is_put_into_english_by_word_stem_and_phrase(text, gloss):
    assert glossary().in_english(text) == gloss


@pytest.mark.parametrize("text", ["", "My son has no parking permit", "Is the Casa Del Sol pool open?"])
def test_english_is_left_as_it_is(text):
    assert glossary().in_english(text) == text
