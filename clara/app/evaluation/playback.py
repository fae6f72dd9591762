"""The HTTP transport that answers Anthropic's SDK from a recording, and passes on to the API what it must."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx2
from pydantic import ValidationError

from clara.app.evaluation.recording import Recording, Request, digest
from clara.judges.claude.calls import in_shape
from clara.judges.claude.jobs import JOBS, Job
from clara.records import tokens

_ANY_TOKEN = "clara-" + "a" * 16  # a reply token is random, and may stand in a quoted mail
_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")


class Playback(httpx2.BaseTransport):
    def __init__(self, recording: Recording, api: httpx2.Client | None = None) -> None:
        """With no `api`, nothing leaves the process."""
        self.recording, self.api = recording, api
        self.made: list[str] = []  # the key of each request, in order
        self.unanswered: list[str] = []  # the same, of those that got no answer
        self.unfit: dict[str, str] = {}  # by key: how a recorded answer breaks its schema
        self._cached: set[str] = set()
        self._rejected = ""  # the key of the last request, if the API would not take it

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        body = json.loads(request.read())
        prompt, schema = body["system"][0]["text"], body["output_config"]["format"]["schema"]
        job = next(job for job in JOBS if job.prompt == prompt)
        *blocks, text = (tokens.PATTERN.sub(_ANY_TOKEN, block["text"]) for block in body["messages"][0]["content"])
        asked = self.recording.new_request(job.name, prompt, schema, blocks, text)
        self.made.append(asked.key)

        kept = self.recording.requests.get(asked.key)
        if kept and kept.answer is not None:
            answer = json.dumps(kept.answer, ensure_ascii=False)
            if not (fault := _misfit(answer, job)):
                usage = kept.usage or self._estimate([json.dumps(schema) + prompt, *blocks], text, answer)
                return _message(body["model"], answer, usage)
            if not self.api:
                self.unfit[asked.key] = fault
        else:
            self.recording.requests[asked.key] = asked
        self.unanswered.append(asked.key)
        # A refusal is about one text, so the SDK and the breaker go on as before.
        return self._ask(self.api, request, asked, job) if self.api else _message(body["model"], "", {}, "refusal")

    def answers(self) -> list[Request]:
        """Those that this run used."""
        return [self.recording.requests[key] for key in sorted(set(self.made) - set(self.unanswered))]

    def stale(self) -> list[Request]:
        """The answers that saw another prompt than today's."""
        prompts = {job.name: digest(job.prompt) for job in JOBS}
        return [each for each in self.answers() if each.prompt_ref != prompts[each.job]]

    def _ask(self, api: httpx2.Client, request: httpx2.Request, asked: Request, job: Job[Any]) -> httpx2.Response:
        again, self._rejected = self._rejected == asked.key, ""  # as when a model refuses an effort level
        response = api.send(request)
        if response.status_code == 400:
            self._rejected = asked.key
        with suppress(ValueError, LookupError, TypeError):  # an error or a proxy's page, which is the SDK's to tell
            message = response.json()
            answer = "".join(block["text"] for block in message["content"] if block["type"] == "text")
            if message["stop_reason"] == "end_turn" and not _misfit(answer, job):
                usage = {count: message["usage"].get(count) or 0 for count in _COUNTS}
                paid = {"source": "api", "model": message["model"], "usage": usage, "answer": json.loads(answer)}
                self.recording.requests[asked.key] = asked.model_copy(update=paid)
                del self.unanswered[-2 if again else -1 :]
        return response

    def _estimate(self, marked: Sequence[str], text: str, answer: str) -> dict[str, int]:
        """Characters over four. The longest marked prefix that was sent before counts as cached."""
        prefixes = ["".join(marked[: number + 1]) for number in range(len(marked))]
        cached = max((len(prefix) for prefix in prefixes if prefix in self._cached), default=0)
        self._cached.update(prefixes)
        lengths = (len(text), len(prefixes[-1]) - cached, cached, len(answer))
        return {count: length // 4 for count, length in zip(_COUNTS, lengths, strict=True)}


def _misfit(answer: str, job: Job[Any]) -> str:
    try:
        in_shape(answer, job.shape)
    except ValidationError as error:
        fault = error.errors()[0]
        return f"{'.'.join(map(str, fault['loc']))} {fault['msg']}".strip()
    return ""


def _message(model: str, text: str, usage: dict[str, int], stop: str = "end_turn") -> httpx2.Response:
    message = {"id": "msg_recorded", "type": "message", "role": "assistant", "model": model, "stop_reason": stop}
    content = [{"type": "text", "text": text}] if text else []
    return httpx2.Response(200, json=message | {"content": content, "usage": dict.fromkeys(_COUNTS, 0) | usage})
