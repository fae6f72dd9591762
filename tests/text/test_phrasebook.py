import pytest

from clara.text.phrasebook import Phrasebook, plain, spans

LISTS = """
once = 'just this once|solo por esta vez'
greeting = '^{hello}'
failure = '(?:heat|calefaccion) ~2 (?:doesnt work|out)'
fee = '\\$1250'
nothing = ''

[words]
hello = '''
hi
good morning
'''
"""


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.toml").write_text(LISTS, "utf-8")
    return Phrasebook(tmp_path / "book.toml")


def test_plain_text_keeps_only_words_pauses_and_the_ends_of_sentences():
    assert plain("¡Sí! It’s $1,250.50 - see\nthe “Café”; OK?") == "si\nits $1250.50,see the cafe,ok"


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("once", "Yes, [JUST  this\nonce]! And [just this once] more."),
        ("once", "Sí, él puede, [sólo por esta vez]."),
        ("once", "Si\u0301 👍 İstanbul… [just this once]"),
        ("once", "Adjust this once, or just this. Once."),
        ("failure", "The [heat really doesn’t work]."),
        ("failure", "The heat is fine. Out of curiosity"),
        ("failure", "The heat in the hall is out"),
        ("fee", "It's [$1,250], or $12,500."),
        ("greeting", "[Good morning], say hi. [Hi]!"),
        ("nothing", "Anything"),
    ],
)
def test_a_phrase_is_found_where_it_was_written_and_only_in_whole_words(book, name, marked):
    text = shown = marked.replace("[", "").replace("]", "")
    for start, end in reversed(spans(book.named[name], text)):
        shown = f"{shown[:start]}[{shown[start:end]}]{shown[end:]}"
    assert shown == marked
    assert book.has(name, text) == ("[" in marked)


def test_what_is_left_of_a_text_is_as_it_was_written(book):
    assert book.after("greeting", "Hi, Señor O’Day") == ", Señor O’Day"
    assert book.after("greeting", "Well. Hi") is None
    assert book.without("once", "Sí (just this once), Señor") == "Sí (), Señor"
    assert book.is_only("greeting", "Hi! Good morning.") and not book.is_only("greeting", "Hi Sam")
