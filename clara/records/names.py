"""What to call someone, from a name as a mail's header or a rent roll writes it."""

import re
import tomllib
from importlib.resources import files

_WORDS = tomllib.loads(files(__package__).joinpath("names.toml").read_text("utf-8"))
_TITLES, _SUFFIXES, _JOBS, _NOBODYS = (frozenset(_WORDS[n].split()) for n in ("titles", "suffixes", "jobs", "nobodys"))
_LONGEST = 200
# A nickname, pronouns, a unit or an employer.
_ASIDE = re.compile(
    r"""["“«][^"“”«»]{0,60}["”»]|[(\[][^()\[\]]{0,60}[)\]]"""
    r"""|(?<!\S)['‘][^'‘’]{1,30}['’](?!\w)| [|–—-] .*"""
)
_A_NAME = re.compile(r"[^\W\d_]++(?:['’-][^\W\d_]++)*+")
_INITIALS = re.compile(r"(?:[^\W\d_]\.-?){2,4}")


def in_order(name: str) -> str:
    """ "Ortiz, Dana" turned round. A suffix or a job after a comma stays where it is."""
    pieces = [piece.strip() for piece in name.split(",")]
    after = [piece for piece in pieces[1:] if _is_an_addition(piece)]
    own = [piece for piece in pieces if piece not in after]
    if len(own) != 2 or len(parts(own[1])) > 3:
        return name
    given = own[1].split()
    if len(given) > 1 and _plain(given[-1]) in _SUFFIXES:  # "Núñez, José Jr."
        after.insert(0, given.pop())
    return ", ".join([" ".join([*given, own[0]]), *filter(None, after)])


def parts(name: str) -> list[str]:
    """The words of a name that is in order, without titles, suffixes and asides."""
    return [word for word in _words(name) if _plain(word) not in _TITLES | _SUFFIXES]


def first_name(name: str) -> str:
    """ "Dana", or "Dr. Patel" if that is all that is known. Empty if any word would be a guess."""
    name = in_order(_without_asides(name))
    words, own = _words(name), parts(name)
    if not own or _plain(own[0]) in _NOBODYS:
        return ""
    if len(own) == 1 and _plain(words[0]) in _TITLES and _A_NAME.fullmatch(own[0]):
        return f"{words[0]} {own[0]}"
    for word in own[:-1] or own:
        if _INITIALS.fullmatch(word):  # "T.J. Miller" is called so, and "J. Robert Smith" is Robert
            return word
        if not word.endswith(".") and (len(word) > 1 or not word.isascii()):
            in_one_case = word.islower() or (word.isupper() and len(word) > 2)
            return (word.title() if in_one_case else word) if _A_NAME.fullmatch(word) else ""
    return ""


def _without_asides(name: str) -> str:
    name = " ".join(name[:_LONGEST].split())
    return _ASIDE.sub(" ", name).strip() or name.strip("\"'“”‘’()[]")


def _words(name: str) -> list[str]:
    return _without_asides(name).partition(",")[0].split()


def _is_an_addition(piece: str) -> bool:
    words = set(map(_plain, piece.split()))
    return words <= _SUFFIXES or not words.isdisjoint(_JOBS)


def _plain(word: str) -> str:
    return word.replace(".", "").lower()
