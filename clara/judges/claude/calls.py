"""One request to Claude: it gives an answer in the job's shape or none, and always a record."""

import json
import logging
from dataclasses import replace
from typing import Any

import anthropic
from anthropic.types import Message, OutputConfigParam, TextBlockParam
from pydantic import ValidationError

from clara import clock
from clara.judges.claude.breaker import FAULTS, Breaker
from clara.judges.claude.briefs import Brief
from clara.judges.claude.jobs import JOBS, Job, Shape
from clara.records.usage import ModelCall

log = logging.getLogger(__name__)

_STOPS = {"refusal": "refusal", "max_tokens": "cut_off", "model_context_window_exceeded": "cut_off"}
_LONGEST_SAID = 300  # characters


class Caller:
    def __init__(self, client: anthropic.Anthropic, model: str, light_model: str) -> None:
        self._client = client
        self._models = {job.name: light_model if job.model == "light" else model for job in JOBS}
        self._breakers = {job.name: Breaker() for job in JOBS}
        self._without_effort: set[str] = set()  # models that have refused it

    def call(self, job: Job[Shape], brief: Brief, seconds: float | None = None) -> tuple[Shape | None, ModelCall]:
        breaker = self._breakers[job.name]
        call = ModelCall(job.name, self._models[job.name], 0.0, "breaker_open")
        if not breaker.admits():
            return None, call
        started, answer, said = clock.running(), None, ""
        try:
            message = self._send(job, brief, seconds)
        except (anthropic.APIError, ValueError) as error:  # the SDK lets a body's JSON error through
            outcome, said = _outcome(error), _said(error)
        else:
            if isinstance(message, Message) and message.usage:  # a proxy's page comes back as a str
                answer, outcome = _parsed(message, job.shape)
                call = _with_tokens(call, message)
            else:
                outcome = "server_error"
        breaker.record(outcome, said)
        if answer is None:
            log.warning("Claude's %s job failed: %s", job.name, outcome)
        return answer, replace(call, outcome=outcome, seconds=(clock.running() - started).total_seconds())

    def fault(self) -> str | None:
        """The fault that needs a person, before any that will pass."""
        faults = [(fault, name) for name, breaker in self._breakers.items() if (fault := breaker.fault())]
        if not faults:
            return None
        fault, name = min(faults, key=lambda each: ("setup", "outage", "answer").index(each[0].kind))
        return f"{fault.words(self._models[name])}."

    def trouble(self) -> str | None:
        fault = self.fault()
        return fault and f"{fault} The built-in judge is standing in."

    def _send(self, job: Job[Shape], brief: Brief, seconds: float | None) -> Message:
        # Not messages.parse(), which ignores the stop reason. Thinking and sampling settings are left out:
        # the models differ in which of them they reject.
        model, stable = self._models[job.name], [_cached(text) for text in brief.stable]
        config: OutputConfigParam = {"format": {"type": "json_schema", "schema": anthropic.transform_schema(job.shape)}}
        if model not in self._without_effort:
            config["effort"] = job.effort
        try:
            return self._client.messages.create(
                model=model,
                max_tokens=job.max_tokens,
                timeout=seconds or self._client.timeout,
                system=[_cached(job.prompt)],
                messages=[{"role": "user", "content": [*stable, {"type": "text", "text": brief.fresh}]}],
                output_config=config,
            )
        except anthropic.BadRequestError as error:
            if "effort" not in config or "effort" not in _said(error).lower():  # this refusal has no error code
                raise
        self._without_effort.add(model)
        return self._send(job, brief, seconds)


def in_shape(text: str, shape: type[Shape]) -> Shape:
    """Read an answer, or raise ValueError. Some models change the case of an enum's value."""
    try:
        return shape.model_validate_json(text)
    except ValidationError:
        schema = shape.model_json_schema()
        return shape.model_validate_json(json.dumps(_recased(json.loads(text), schema, schema.get("$defs", {}))))


def _recased(value: Any, schema: dict[str, Any], named: dict[str, Any]) -> Any:
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]]
    for choice in schema.get("anyOf", ()):
        value = _recased(value, choice, named)
    if isinstance(value, dict) and "properties" in schema:
        return {name: _recased(each, schema["properties"].get(name, {}), named) for name, each in value.items()}
    if isinstance(value, list) and "items" in schema:
        return [_recased(each, schema["items"], named) for each in value]
    if isinstance(value, str):
        allowed = schema.get("enum", [schema.get("const")])
        return next((each for each in allowed if isinstance(each, str) and each.lower() == value.lower()), value)
    return value


def _cached(text: str) -> TextBlockParam:
    return {"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}


def _parsed(message: Message, shape: type[Shape]) -> tuple[Shape | None, str]:
    if message.stop_reason != "end_turn":
        return None, _STOPS.get(message.stop_reason or "", "malformed")
    try:
        return in_shape("".join(block.text for block in message.content if block.type == "text"), shape), "ok"
    except ValueError:
        return None, "malformed"


def _with_tokens(call: ModelCall, message: Message) -> ModelCall:
    usage = message.usage
    return replace(
        call,
        input_tokens=usage.input_tokens + (usage.cache_creation_input_tokens or 0),
        output_tokens=usage.output_tokens,
        cached_tokens=usage.cache_read_input_tokens or 0,
    )


def _outcome(error: Exception) -> str:
    if isinstance(error, anthropic.APITimeoutError):
        return "timeout"
    if isinstance(error, anthropic.APIConnectionError):
        return "unreachable"
    if not isinstance(error, anthropic.APIStatusError):
        return "server_error"
    cause = f"{error.error_code} {_said(error)}".lower()
    fitting = (
        name for name, fault in FAULTS.items() if error.status_code in fault.statuses and fault.mentions in cause
    )
    return next(fitting, "server_error")


def _said(error: Exception) -> str:
    if not isinstance(error, anthropic.APIStatusError):
        return ""
    return " ".join(str(error.api_message or f"HTTP {error.status_code}").split())[:_LONGEST_SAID]
