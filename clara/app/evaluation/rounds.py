"""Skipping the cases that an earlier offline round finished, while nothing that they depend on has changed."""

import hashlib
from pathlib import Path

import clara
from clara.app.evaluation.cases import Case
from clara.app.evaluation.playback import Playback
from clara.app.evaluation.recording import Finished, digest


class Round:
    def __init__(self, playback: Playback, *setting: object) -> None:
        """`setting` is all that the office is made from."""
        self._playback, self._recording = playback, playback.recording
        self._setting = digest(_code(), *setting)

    def skips(self, case: Case) -> bool:
        """If so, its requests count as made."""
        earlier = self._recording.finished.get(case.id)
        if earlier is None or earlier != self._note(case, earlier.keys):
            return False
        self._playback.made += earlier.keys
        return True

    def finish(self, case: Case, keys: list[str]) -> None:
        self._recording.finished[case.id] = self._note(case, keys)

    def _note(self, case: Case, keys: list[str]) -> Finished:
        answers = [(request := self._recording.requests.get(key)) and request.answer for key in keys]
        return Finished(finished=case.id, given=digest(self._setting, case.model_dump(mode="json"), answers), keys=keys)


def _code() -> str:
    """A digest of every file that Clara is made of."""
    files = sorted(path for path in Path(clara.__file__).parent.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return digest(*(hashlib.sha256(path.read_bytes()).hexdigest() for path in files))
