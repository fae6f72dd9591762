"""The chat page's own words, in the visitor's language."""

import tomllib
from functools import cache
from importlib.resources import files

from flask import request

from clara.records import Language, Person


def language(visitor: Person | None = None) -> Language:
    """The one that they chose, else the one that they write in, else their browser's."""
    spoken = visitor.current.language if visitor else request.accept_languages.best_match(("en", "es"))
    return "es" if (request.args.get("lang") or spoken) == "es" else "en"


@cache
def of(language: Language) -> dict[str, str]:
    return dict(tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))[language])
