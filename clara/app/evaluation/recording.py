"""The file of requests to Claude and their answers: JSON lines, with each shared text stored once."""

import hashlib
import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from clara.errors import ClaraError


class Shared(BaseModel):
    """A prompt, a schema, or a block that many requests begin with."""

    ref: str
    value: Any


class Request(BaseModel):
    key: str  # of the job, the blocks and the text, so that an answer outlives a change of prompt, schema or model
    job: str
    prompt_ref: str  # the one that the answer saw
    schema_ref: str
    block_refs: list[str]
    text: str
    source: Literal["api", "offline"] = "offline"
    model: str | None = None
    usage: dict[str, int] | None = None
    answer: Any


class Finished(BaseModel):
    """A note between offline rounds: a case needed these requests and no more."""

    finished: str  # the case's id
    given: str  # a digest of the code, the office, the case and the answers
    keys: list[str]


_LINE: TypeAdapter[Request | Shared | Finished] = TypeAdapter(Request | Shared | Finished)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


class Recording:
    def __init__(self, path: Path) -> None:
        self.path = path
        lines = self._read() if path.exists() else []
        self.shared = {line.ref: line.value for line in lines if isinstance(line, Shared)}
        self.requests = {line.key: line for line in lines if isinstance(line, Request)}
        self.finished = {line.finished: line for line in lines if isinstance(line, Finished)}

    def new_request(self, job: str, prompt: str, schema: object, blocks: Sequence[str], text: str) -> Request:
        return Request(
            key=digest(job, *blocks, text),
            job=job,
            prompt_ref=self._share(prompt),
            schema_ref=self._share(schema),
            block_refs=[self._share(block) for block in blocks],
            text=text,
            answer=None,
        )

    def prune(self, used: Collection[str], *, answers_too: bool) -> int:
        """Drop the requests that were not made, and count the answers that went with them."""
        unused = [each for each in self.requests.values() if each.key not in used]
        dropped = [self.requests.pop(each.key) for each in unused if answers_too or each.answer is None]
        return sum(each.answer is not None for each in dropped)

    def save(self) -> None:
        """In a fixed order, so that a commit shows only what changed."""
        requests = sorted(self.requests.values(), key=lambda each: (each.job, each.key))
        refs = {ref for each in requests for ref in (each.prompt_ref, each.schema_ref, *each.block_refs)}
        lines = [
            *({"ref": ref, "value": self.shared[ref]} for ref in sorted(refs & self.shared.keys())),
            *(each.model_dump(exclude={"model", "usage"} if each.source == "offline" else None) for each in requests),
            *(each.model_dump() for each in self.finished.values()),
        ]
        draft = self.path.with_name(f"{self.path.name}.new")
        draft.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8", newline="\n")
        draft.replace(self.path)

    def _share(self, value: object) -> str:
        self.shared[digest(value)] = value
        return digest(value)

    def _read(self) -> list[Request | Shared | Finished]:
        lines = []
        for number, line in enumerate(self.path.read_bytes().split(b"\n"), 1):
            try:
                lines += [_LINE.validate_json(line)] if line.strip() else []
            except ValidationError as error:
                fault = error.errors()[0]
                where = " ".join(map(str, fault["loc"][1:]))
                raise ClaraError(f"{self.path}, line {number} is not a recording's: {where} {fault['msg']}.") from None
        return lines
