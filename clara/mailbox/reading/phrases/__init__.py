"""The wording of mail programs, servers and listing sites, as lists of regular expressions.

Letter case is ignored, and a space stands for any short run of white space, since mail is rewrapped.
"""

import re
import tomllib
from importlib.resources import files
from typing import Any


class Phrases:
    def __init__(self, name: str) -> None:
        self._lists = tomllib.loads((files(__name__) / f"{name}.toml").read_text(encoding="utf-8"))

    def table(self, name: str) -> dict[str, Any]:
        return dict(self._lists[name])

    def words(self, name: str) -> frozenset[str]:
        return frozenset(self._lists[name].split())

    def pattern(self, shape: str) -> re.Pattern[str]:
        """Compile `shape`, in which `%name%` stands for any entry of the list of that name."""
        source = re.sub(r"%(\w+)%", lambda name: f"(?:{'|'.join(self._lists[name[1]])})", shape)
        return re.compile(source.replace(" ?", r"\s{0,4}").replace(" ", r"\s{1,4}"), re.IGNORECASE)
