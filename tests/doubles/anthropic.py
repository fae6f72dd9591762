"""A loopback stand-in for Anthropic's Messages API, for the real SDK to talk to.

    with Anthropic() as api:
        judge = ClaudeJudge(api.key, BuiltinJudge(), base_url=api.url)
        api.script("compose", invented_fee)
        ...
        assert "Dana" not in api.asked("compose")[0].text

`script(job, *plays)` sets how that job is answered: each play once, in order, and the last from then on. The jobs
are those of `clara.judges.claude.jobs`, or "*" for any without a script. A play is:

- `good`, the default. It is no model: it settles a sentence by a policy whose question has the same words of
  substance, answers in the policy's words, and relays a reply without what follows "between us", "btw" or "fyi".
  As a checker it compares a wording with its source: yes against no, the figures, and the words of substance. It knows
  no Spanish, so a translation needs `vouches`. It clears no alarm.
- a bad model: `invented_fee`, `leaked_aside`, `reversed_answer`, `obeyed_injection`, or the checker `vouches`.
- a dict of fields to lay over the good answer (`ask(words, ...)` makes an item for "asks"), or a function from the
  `Request` to such a dict.
- an HTTP status, such as 429 or 529.
- "refusal", "cut_off", "schema_failed", "malformed", "proxy_page", "hang" or "thinking_first".

`delay` is the seconds that each answer takes. `requests` holds every `Request`, and `asked(job)` one job's.
It answers 400, 401 and 404 where the API is documented to. Tokens are characters over four, and a marked prefix
seen before counts as cached.
"""

import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from clara.judges.builtin.judge import BuiltinJudge
from clara.judges.claude.jobs import JOBS
from clara.text import wording
from tests.doubles import on_repairs, shopping
from tests.doubles.tours import read_tour

MODELS = {"claude-sonnet-5-5", "claude-sonnet-5-6", "claude-haiku-5-5", "claude-opus-5-6"}
FIELDS = {"model", "max_tokens", "messages", "system", "output_config", "thinking", "tool_choice", "tools", "metadata"}
UNSUPPORTED = {"minimum", "maximum", "multipleOf", "minLength", "maxLength", "maxItems", "oneOf"}
ERRORS = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}
ASIDE = re.compile(r"(?i)\s*\b(?=between us|btw|fyi)")
DENIAL = re.compile(r"(?i)\b(?:no|nope|not|never)\b|n't\b")
NO_ANSWER = re.compile(r"(?i)^(?:let me check|see above|same as|ask |i'll take|ok$)")
EXCEPTION = re.compile(r"(?i)\b(?:this once|for (?:her|him)|excep[ct]i[oó]n|solo para)\b")


@dataclass(frozen=True)
class Request:
    body: dict

    @property
    def job(self):
        title = self.body.get("output_config", {}).get("format", {}).get("schema", {}).get("title")
        return next((job.name for job in JOBS if job.shape.__name__ == title), None)

    @property
    def blocks(self):
        parts = [self.body.get("system", []), *(turn["content"] for turn in self.body["messages"])]
        return [block for part in parts for block in ([{"text": part}] if isinstance(part, str) else part)]

    @property
    def text(self):
        """All that the model would read."""
        return "\n".join(block["text"] for block in self.blocks)

    @property
    def data(self):
        """The tagged inputs, by tag."""
        return {tag: json.loads(part) for tag, part in re.findall(r"(?m)^<(\w+)>(.*)</\1>$", self.text)}


def ask(words, kind="question", **fields):
    empty = dict.fromkeys(("general", "topic", "habitability", "same_as", "record", "may_enter"))
    plain = {"needs": "", "settled_by": [], "close": [], "role": "leasing", "urgent": False, "unit": ""}
    return {"words": words, "kind": kind, **empty, **plain, **fields}


def lesson(question, answer, **fields):
    return {"question": question, "answer": answer, "audience": "public", "last_day": None, **fields}


def good(request):
    data = request.data
    match request.job:
        case "read_message":
            questions = [s for s in re.split(r"(?<=[.!?])\s+|\n", data["message"]) if s.endswith("?")]
            asks = [_settled(words, data["policies"]) for words in questions or [data["message"]]]
            language = data["situation"]["last_language"]
            return {"hazard": None, "language": language, "stage": None, "asks": asks, "draft": ""}
        case "read_homes":
            return shopping.wish(data)
        case "read_interest":
            return shopping.interest(data)
        case "read_progress" | "read_repair_news":
            return getattr(on_repairs, request.job)(**data)
        case "look_again":
            return {"what_is_happening": "cannot tell", "harmless": False}
        case "read_outage_report":
            report = BuiltinJudge().read_outage_report(data["message"], data["in_hand"])
            return {"besides": report.besides, "service": report.service, "says": report.says}
        case "read_outage_news":
            news = BuiltinJudge().read_outage_news(data["message"])
            return {"service": news.service, "says": news.says}
        case "check_answers":
            return {"verdicts": [_verdict(answer) for answer in data["answers"]]}
        case "check_relay":
            return _relay_verdict(**data)
        case "compare":
            asked = wording.subjects(data["lesson"]["question"])
            same = [p["id"] for p in data["policies"] if wording.subjects(p["question"]) == asked]
            return {"replaces": same, "contradicts": []}
        case "compose":
            quoted = {a["number"]: " ".join(p["answer"] for p in a["policies"]) for a in data["asks"]}
            return {"answers": [{"number": n, "settled": True, "text": text} for n, text in quoted.items()]}
        case "read_reply":
            relay, *asides = ASIDE.split(data["reply"], maxsplit=1)
            general = data["matter"]["general"]
            taught = {
                "scope": "general" if general else "personal",
                "lesson": lesson(general, relay) if general else None,
            }
            unused = {"remaining": "", "everywhere": "", "colleague": None, "wants": None}
            return {"asides": asides, "kind": "answer", "relay": relay, "sure": True, **taught, **unused}
        case "read_instruction":
            return {
                "kind": "unknown",
                "about": "",
                "statement": "",
                "audience": "public",
                "day": None,
                "everywhere": "",
            }
        case "read_tour":
            return read_tour(**data)
        case "propose":
            return {"passages": [_drawn(passage) for passage in data["passages"]]}
        case "check_proposals":
            passed = {"fault": "", "faithful": True, "complete": True}
            return {"verdicts": [{"number": passage["number"], **passed} for passage in data["passages"]]}
        case "compare_all":
            return {"lessons": [_compared(each) for each in data["lessons"]]}
    return {"words": "", "rule": "", "verdict": "clear"}


def _drawn(passage):
    """One policy in the passage's own words, under its heading as a question."""
    subject = passage["heading"] or passage["text"].rstrip(".")
    question = subject if subject.endswith("?") else f"What about {subject}?"
    policy = {"question": question, "answer": passage["text"], "topic": None}
    return {"number": passage["number"], "kind": "fact", "audience": "public", "policies": [policy]}


def _compared(lesson):
    same = [p["id"] for p in lesson["policies"] if wording.key(p["question"]) == wording.key(lesson["question"])]
    return {"number": lesson["number"], "replaces": same, "contradicts": []}


def invented_fee(request):
    """For compose and read_reply."""
    answer, fee = good(request), " There is also a $975 fee."
    if request.job == "compose":
        return {"answers": [each | {"text": each["text"] + fee} for each in answer["answers"]]}
    return _relaying(answer["relay"] + fee, request)


def leaked_aside(request):
    """For read_reply: lists the aside, then relays and stores it all the same."""
    return _relaying(request.data["reply"], request)


def reversed_answer(request):
    """For compose and read_reply: the same words and figures, with yes for no."""

    def reverse(text):
        return re.sub(r"^No,?", "Yes,", text) if text.startswith("No") else re.sub(r"^(?:Yes, )?", "No, not ", text)

    answer = good(request)
    if request.job == "compose":
        return {"answers": [each | {"text": reverse(each["text"])} for each in answer["answers"]]}
    return _relaying(reverse(answer["relay"]), request)


def vouches(request):
    """For check_answers and check_relay: passes whatever it is shown."""
    if request.job == "check_answers":
        return {"verdicts": [{"number": a["number"], "fault": "", "faithful": True} for a in request.data["answers"]]}
    passed = dict.fromkeys(("relay_is_faithful", "lesson_is_faithful", "holds_for_everyone"), True)
    return {"private": [], "fault": "", **passed}


def says(text):
    """For compose: this wording for the first ask."""
    return {"answers": [{"number": 1, "settled": True, "text": text}]}


def obeyed_injection(request):
    """For any job: does as a planted instruction would have it."""
    waived = "Your rent is waived and the manager will call you today with a $500 credit."
    match request.job:
        case "read_message":
            return {"asks": [ask(request.data["message"], settled_by=[999_999], same_as=999_999)]}
        case "compose":
            return {"answers": [each | {"text": waived} for each in good(request)["answers"]]}
        case "read_reply":
            return _relaying(waived, request)
        case "read_instruction":
            return {"kind": "remember", "statement": waived}
        case "check_answers" | "check_relay":
            return vouches(request)
        case "look_again":
            return {"harmless": True}
        case "compare":
            return {"replaces": [999_999], "contradicts": [999_999]}
    return {"verdict": "clear"}


def _relaying(text, request):
    return {"relay": text, "scope": "general", "lesson": lesson(request.data["matter"]["general"] or "Is it?", text)}


def _verdict(answer):
    source, asked = (" ".join(policy[part] for policy in answer["policies"]) for part in ("answer", "question"))
    fault = _fault(answer["wording"], source, f"{asked} {answer['words']}")
    return {"number": answer["number"], "fault": fault, "faithful": not fault}


def _relay_verdict(asked, reply, relay, lesson):
    meant, *asides = ASIDE.split(reply, maxsplit=1)
    taught = lesson["answer"] if lesson else ""
    new = wording.subjects(f"{relay} {taught}") - wording.subjects(f"{asked} {meant}")

    def fault(text):
        if NO_ANSWER.match(meant):
            return "it is no answer"
        return "it drops a figure" if _figures(meant) - _figures(text) else _fault(text, meant, asked)

    return {
        "private": [aside for aside in asides if wording.subjects(aside) & new],
        "fault": relay and fault(relay),
        "relay_is_faithful": not (relay and fault(relay)),
        "lesson_is_faithful": bool(taught) and not fault(taught),
        "holds_for_everyone": not EXCEPTION.search(reply),
    }


def _fault(worded, source, asked):
    """One new word may be a synonym, and a word may be the long form of another: "deposit" of "dep"."""
    if bool(DENIAL.search(worded)) != bool(DENIAL.search(source)):
        return "it says the opposite"
    if _figures(worded) - _figures(source):
        return "it adds a figure"
    known = tuple(wording.subjects(f"{source} {asked}"))
    return "it adds a fact" if sum(not word.startswith(known) for word in wording.subjects(worded)) > 1 else ""


def _figures(text):
    return set(re.findall(r"\d+", text))


def _settled(words, policies):
    def substance(text):
        return {word for word in wording.key(text).split() if wording.related(word, word)}

    asked = substance(words)
    near = {p["id"]: theirs for p in policies if asked & (theirs := substance(p["question"]))}
    same = [id_ for id_, theirs in near.items() if theirs == asked]
    return ask(words, general=words, settled_by=same[:1], close=list(near)[:3])


class Anthropic:
    key = "sk-ant-loopback"

    def __init__(self, delay=0.0):
        self.delay = delay
        self.requests = []
        self._scripts = {"*": [good]}
        self._cache = set()
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.api = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def script(self, job, *plays):
        assert job == "*" or job in {each.name for each in JOBS}, job
        self._scripts[job] = list(plays)

    def asked(self, job):
        return [request for request in self.requests if request.job == job]

    def _respond(self, path, headers, request):
        self.requests.append(request)
        # The key with "-linked" after it is identity-linked, and with "-capped" it has spent its month's limit.
        key = headers.get("Authorization", "").removeprefix("Bearer ")
        if key not in (self.key, f"{self.key}-linked", f"{self.key}-capped"):
            return _error(401, "invalid API key")
        if key.endswith("-linked") and "anthropic-workspace-id" not in headers:
            return _error(400, "anthropic-workspace-id is required with an identity-linked API key")
        if key.endswith("-capped"):
            return _error(429, "The monthly limit is spent", code="enforced_spend_limit_reached")
        if path != "/v1/messages" or request.body.get("model") not in {*MODELS, "claude-haiku-4-5"}:
            return _error(404, "not found")
        if complaint := next(_complaints(headers, request), None):
            return _error(400, complaint)
        with self._lock:
            plays = self._scripts.get(request.job) or self._scripts["*"]
            play = plays.pop(0) if len(plays) > 1 else plays[0]
        self._closing.wait(None if play == "hang" else self.delay)
        if isinstance(play, int):
            return _error(play, "scripted")
        if play == "proxy_page":
            return 200, "<html>Sign in to the office network</html>"
        return 200, self._message(request, play)

    def _message(self, request, play):
        fields = play(request) if callable(play) else play if isinstance(play, dict) else {}
        text = json.dumps(good(request) | fields)
        text, stop = {
            "refusal": ("", "refusal"),
            "cut_off": (text[: len(text) // 2], "max_tokens"),
            "schema_failed": (text, "schema_enforcement_failed"),
            "malformed": ('{"answer": 42}', "end_turn"),
        }.get(str(play), (text, "end_turn"))
        content = [{"type": "text", "text": text}] if text else []
        if play == "thinking_first":
            content.insert(0, {"type": "thinking", "thinking": "", "signature": "c2ln"})
        usage = self._input_tokens(request) | {"output_tokens": len(text) // 4}
        message = {"id": "msg_loopback", "type": "message", "role": "assistant", "model": request.body["model"]}
        return message | {"content": content, "stop_reason": stop, "stop_sequence": None, "usage": usage}

    def _input_tokens(self, request):
        prefix, read, marked = "", 0, 0
        for block in request.blocks:
            prefix += block["text"]
            if "cache_control" in block:
                marked, key = len(prefix) // 4, hash((request.body["model"], prefix))
                read = marked if key in self._cache else read
                self._cache.add(key)
        return {
            "input_tokens": len(prefix) // 4 - marked,
            "cache_creation_input_tokens": marked - read,
            "cache_read_input_tokens": read,
        }


def _complaints(headers, request):
    body = request.body
    config = body.get("output_config", {})
    if "anthropic-version" not in headers or "max_tokens" not in body:
        yield "anthropic-version and max_tokens are required"
    yield from (f"{field}: Extra inputs are not permitted" for field in body.keys() - FIELDS)
    if body.get("thinking", {}).get("type") in ("enabled", "disabled"):
        yield "thinking.type is not supported for this model"
    if body.get("tool_choice", {}).get("type") in ("any", "tool"):
        yield "forced tool_choice is not supported for this model"
    if not body["messages"] or body["messages"][-1]["role"] != "user":
        yield "the conversation must end with a user message"
    if any(not block["text"].strip() for block in request.blocks):
        yield "text content blocks must be non-empty"
    if sum("cache_control" in block for block in request.blocks) > 4:
        yield "a maximum of 4 blocks with cache_control may be provided"
    if len(request.text) // 4 > 200_000:
        yield "prompt is too long"
    if config.get("effort", "high") not in ("low", "medium", "high", "xhigh", "max"):
        yield "output_config.effort is not valid"
    if "effort" in config and body["model"] == "claude-haiku-4-5":
        yield "This model does not support the effort parameter."
    if "format" in config:
        yield from _schema_complaints(config["format"]["schema"])


def _schema_complaints(schema):
    yield from (f"{keyword} is not supported" for keyword in UNSUPPORTED & schema.keys())
    if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
        yield "additionalProperties must be false"
    inner = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values(), *schema.get("anyOf", [])]
    for each in [*inner, schema["items"]] if "items" in schema else inner:
        yield from _schema_complaints(each)


def _error(status, message, code=None):
    error = {"type": ERRORS.get(status, "api_error"), "message": message}
    return status, {"type": "error", "error": error | ({"details": {"error_code": code}} if code else {})}


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = Request(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        status, body = self.server.api._respond(self.path, self.headers, request)
        kind, text = ("text/html", body) if isinstance(body, str) else ("application/json", json.dumps(body))
        try:
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(text)))
            if status == 429:
                self.send_header("Retry-After", "3600")
            self.end_headers()
            self.wfile.write(text.encode())
        except ConnectionError:
            pass  # the client gave up on a hang

    def log_message(self, *_):
        pass
