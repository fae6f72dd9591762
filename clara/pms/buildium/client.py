"""Calls to Buildium: paced, paged, and tried again where that is safe. No error quotes a reply or a secret."""

import threading
import time
from collections.abc import Mapping
from typing import Any, TypeVar

import httpx2
from pydantic import TypeAdapter, ValidationError

from clara.pms.buildium.shapes import Record
from clara.pms.source import Unread
from clara.settings import Settings

R = TypeVar("R", bound=Record)
T = TypeVar("T")

PAGE = 1000  # the most that Buildium gives at once
TRIES = 6
# In seconds
GAP = 0.125  # between requests, of which Buildium allows ten a second
FIRST_WAIT = 0.2  # after a 429 or a 5xx; it doubles
TIMEOUT = httpx2.Timeout(30, connect=10)

_CAUSES = {
    401: "Buildium does not accept the key (401): check CLARA_BUILDIUM_CLIENT_ID and CLARA_BUILDIUM_CLIENT_SECRET.",
    403: "Buildium does not let this key {doing} (403): give the key that permission, and check that the plan is "
    "Premium.",
    404: "Buildium would not {doing} (404): check CLARA_BUILDIUM_URL.",
    429: "Buildium kept asking Clara to slow down (429): another program may be using the account's ten requests a "
    "second.",
}
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)


class _Pace:
    def __init__(self) -> None:
        self._lock, self._last = threading.Lock(), -GAP

    def wait(self) -> None:
        with self._lock:
            time.sleep(max(0, self._last + GAP - time.monotonic()))
            self._last = time.monotonic()


_PACE = _Pace()  # the limit is the account's, so every client in this process shares it


class Failed(Unread):
    """A call failed. `status` is Buildium's answer, if it gave one."""

    def __init__(self, reason: str, status: int | None = None, *, in_doubt: bool = False) -> None:
        super().__init__(reason)
        self.status = status
        self.in_doubt = in_doubt  # Buildium may have acted on it all the same

    @property
    def is_final(self) -> bool:
        return self.status is not None and self.status < 500 and self.status not in (408, 429)


class Client:
    def __init__(self, settings: Settings) -> None:
        if settings.buildium_mistake:
            raise Unread(settings.buildium_mistake)
        secret = settings.buildium_client_secret.get_secret_value() if settings.buildium_client_secret else ""
        key = {"x-buildium-client-id": settings.buildium_client_id, "x-buildium-client-secret": secret}
        self._web = httpx2.Client(base_url=settings.buildium_url, headers=key, timeout=TIMEOUT, follow_redirects=False)

    def close(self) -> None:
        self._web.close()

    def every(self, shape: type[R], **filters: object) -> dict[int, R]:
        """The whole list by id, or `Unread`. Pages overlap by one, which shows a list that moved between them."""
        found: dict[int, R] = {}
        offset, total = 0, None
        while True:
            page, stated = self.page(shape, offset, PAGE, **filters)
            moved = found and page and page[0].id != next(reversed(found))
            if moved or total not in (None, stated):
                raise Unread(f"Buildium's {shape.plural} changed while Clara was reading them.")
            before, total = len(found), stated
            found |= {record.id: record for record in page}
            if len(found) == total:
                return found
            if len(found) == before or len(found) > total:
                raise Unread(f"Buildium counted {total:,} {shape.plural}, and gave {len(found):,}.")
            offset = len(found) - 1

    def page(self, shape: type[R], offset: int, limit: int, **filters: object) -> tuple[list[R], int]:
        """Some records, and how many there are in all."""
        query = {**filters, "offset": offset, "limit": limit}
        response = self._call("GET", shape.path, f"read {shape.plural}", params=query)
        total = response.headers.get("X-Total-Count", "")
        if not (total.isascii() and total.isdigit()):
            raise Failed(f"Buildium did not say how many {shape.plural} there are: check CLARA_BUILDIUM_URL.")
        return _parsed(TypeAdapter(list[shape]), response, shape), int(total)  # type: ignore[valid-type]

    def one(self, shape: type[R], id_: str) -> R:
        return _parsed(TypeAdapter(shape), self._call("GET", f"{shape.path}/{id_}", f"read {shape.plural}"), shape)

    def create(self, shape: type[R], fields: Mapping[str, object]) -> R:
        return _parsed(TypeAdapter(shape), self._call("POST", shape.path, f"open {shape.plural}", json=fields), shape)

    def _call(self, method: str, path: str, doing: str, **options: Any) -> httpx2.Response:
        for tried in range(TRIES):
            time.sleep(FIRST_WAIT * 2 ** (tried - 1) if tried else 0)
            _PACE.wait()
            try:
                response = self._web.request(method, path, **options)
            except httpx2.HTTPError as error:
                reason = f"Buildium did not answer ({type(error).__name__})."
                failure = Failed(reason, in_doubt=not isinstance(error, _NEVER_SENT))
                if isinstance(error, httpx2.TimeoutException):  # which has been waited for long enough
                    break
            else:
                if response.is_success:
                    return response
                failure = _refusal(response, doing)
            if failure.is_final or (failure.in_doubt and method != "GET"):
                break
        raise failure


def _refusal(response: httpx2.Response, doing: str) -> Failed:
    status = response.status_code
    if 300 <= status < 400:
        return Failed(
            f"Buildium redirected Clara ({status}), who sends the key nowhere else: check CLARA_BUILDIUM_URL.", status
        )
    reason = _CAUSES.get(status, "Buildium would not {doing} ({status}).").format(doing=doing, status=status)
    return Failed(reason, status, in_doubt=status >= 500)


def _parsed(adapter: TypeAdapter[T], response: httpx2.Response, shape: type[Record]) -> T:
    try:
        return adapter.validate_json(response.content)
    except ValidationError as error:
        field = ".".join(part for part in error.errors()[0]["loc"] if isinstance(part, str))
    # Raised out here, so that it carries no trace of the reply.
    raise Failed(
        f"Buildium's {shape.plural} are not in the form that Clara knows ({field or 'no record'}).", in_doubt=True
    )
