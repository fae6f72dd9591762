"""A form that is sent twice is done once, and both sendings get the one outcome.

Every form carries a random `once` (see forms.html). `static/forms.js` stops most second clicks before they leave.
"""

import hashlib
import secrets
import string
from contextlib import ExitStack
from datetime import timedelta

import sqlalchemy as sa
from flask import Flask, Response, g, redirect, request, session
from flask.typing import ResponseReturnValue
from flask_login import current_user

from clara import clock
from clara.desk.context import me, reading, running
from clara.records import SentForm

KEPT_FOR = timedelta(minutes=1)
_NOTICES = "_flashes"  # where Flask keeps them


def register(app: Flask) -> None:
    app.before_request(_answer_a_repeat)
    app.after_request(_keep_the_outcome)
    app.teardown_request(lambda _error: g.pop("form_lock", ExitStack()).close())


def new_key() -> str:
    return "".join(secrets.choice(string.ascii_lowercase) for _ in range(12))


def _answer_a_repeat() -> ResponseReturnValue | None:
    if request.method != "POST" or not current_user.is_authenticated or "once" not in request.form:
        return None
    files = [file.filename for _, file in request.files.items(multi=True)]
    sent = (me().id, request.full_path, list(request.form.items(multi=True)), files)
    digest = hashlib.sha256(repr(sent).encode()).hexdigest()
    g.form_lock = ExitStack()  # the second sending waits here for the first
    g.form_lock.enter_context(running().db.exclusive(f"form-{digest}", once=True))
    earlier = reading().get(SentForm, digest)
    if earlier is None or abs(clock.now() - earlier.at) > KEPT_FOR:
        g.form_digest = digest
        return None
    session[_NOTICES] = [tuple(notice) for notice in earlier.notices]
    return redirect(earlier.location, 303)


def _keep_the_outcome(response: Response) -> Response:
    """Only what was done leads to another page. A form that is shown again may simply be refused again."""
    if "form_digest" in g and response.status_code == 303:
        with running().db.write() as writing:
            past = (SentForm.at < clock.now() - KEPT_FOR) | (SentForm.digest == g.form_digest)
            writing.execute(sa.delete(SentForm).where(past))
            writing.add(SentForm(digest=g.form_digest, location=response.location, notices=session.get(_NOTICES, [])))
    return response
