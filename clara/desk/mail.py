"""One message by itself, its HTML and its attachments; and one thing that Clara sent, which may be marked wrong."""

import json
from io import BytesIO

import sqlalchemy as sa
from flask import Response, abort, make_response, redirect, render_template, send_file, url_for
from flask.typing import ResponseReturnValue

from clara.desk import access, asking, balances, protection, showing, timeline
from clara.desk.context import me, reading, staff_only
from clara.loop.snapshots.desk import policies_behind
from clara.records import Attachment, Message, MessageKind, Outgoing, PolicyVersion, Purpose, Stage, Standing

blueprint = staff_only("mail")

_LONGEST_HTML = 300_000  # bleach reads about a megabyte a second
_EVAL_STAGES = {
    Stage.PROSPECT: "inquiry",
    Stage.APPLICANT: "application",
    Stage.INCOMING: "move_in",
    Stage.RESIDENT: "resident",
    Stage.FORMER: "resident",
    Stage.VENDOR: "vendor",
}


@blueprint.get("/messages/<int:message_id>")
def message(message_id: int) -> str:
    row = access.found(Message, message_id)
    return render_template("mail/message.html", message=row, timeline=timeline.of_rows([row]))


@blueprint.get("/messages/<int:message_id>/html")
def html(message_id: int) -> Response:
    row = access.found(Message, message_id)
    source = row.html if row.html and not timeline.quoting_a_sister([row]) else abort(404)
    balances.showing([row])
    page = render_template("mail/html.html", body=showing.clean_mail(source[:_LONGEST_HTML]))
    response = make_response(page)
    # The sandbox is in the header too, for whoever opens this address outside its frame.
    policy = protection.content_policy(sandbox="", script_src="'none'", form_action="'none'", frame_ancestors="'self'")
    response.headers["Content-Security-Policy"] = policy
    return response


@blueprint.get("/attachments/<int:attachment_id>")
def attachment(attachment_id: int) -> Response:
    file = reading().get(Attachment, attachment_id) or abort(404)
    message = access.found(Message, file.message_id)
    if message.kind is MessageKind.BOUNCE:
        abort(404)  # it encloses Clara's own mail, token and all
    access.require(file.id not in balances.shut_files([message]))
    name = " ".join(file.name.split()) or "attachment"
    # Never the sender's own content type: a browser must save this, and not run it.
    return send_file(BytesIO(file.content), "application/octet-stream", as_attachment=True, download_name=name)


@blueprint.get("/sent/<int:outgoing_id>")
def sent(outgoing_id: int) -> str:
    """For what is in no thread: her mail to the colleague who is looking, about no one matter."""
    row = reading().get(Outgoing, outgoing_id) or abort(404)
    if not access.readable_outgoing([row]) or (row.staff_id not in (None, me().id) and not row.matter_id):
        abort(404)
    return render_template("mail/sent.html", sent=row, timeline=timeline.of_rows(outgoing=[row]))


@blueprint.get("/sent/<int:outgoing_id>/wrong")
def wrong(outgoing_id: int) -> str:
    row, asked = _answer(outgoing_id)
    behind_it, lines = policies_behind(reading(), row), timeline.of_rows(asked, [row])
    return render_template("mail/wrong.html", sent=row, asked=asked, behind_it=behind_it, timeline=lines)


@blueprint.post("/sent/<int:outgoing_id>/wrong")
def mark_wrong(outgoing_id: int) -> ResponseReturnValue:
    row, _ = _answer(outgoing_id)
    what = {"text": asking.text("text"), "version_id": asking.number("version_id")}
    fault = asking.text("fault") or "policy"
    if asking.perform("mark_wrong", "The thread shows what happens next.", outgoing_id=row.id, fault=fault, **what):
        return redirect(url_for(".wrong", outgoing_id=outgoing_id), 303)
    return wrong(outgoing_id), 409


@blueprint.get("/sent/<int:outgoing_id>/case")
def case(outgoing_id: int) -> Response:
    """A line for questions.jsonl: the corrected policy should answer it, and without one staff should be asked."""
    row, asked = _answer(outgoing_id)
    if not (asked and row.person):
        abort(404)
    behind_it: sa.ColumnElement[bool] = PolicyVersion.id.in_(row.version_ids)
    if row.purpose is Purpose.RELEASE and row.matter_id:  # a colleague's answer is itself the policy's source
        behind_it |= (PolicyVersion.matter_id == row.matter_id) & (PolicyVersion.property_id == row.property_id)
    replaced = sa.select(PolicyVersion.policy_id).where(behind_it).filter_by(standing=Standing.REPLACED)
    newer = sa.select(PolicyVersion).where(PolicyVersion.policy_id.in_(replaced)).filter_by(standing=Standing.LIVE)
    corrected = reading().scalars(newer).all()
    line = {
        "id": f"sent-{row.id}",
        "stage": _EVAL_STAGES[row.person.current.stage],
        "lang": row.person.current.language,
        "text": balances.hidden_in(showing.without_secrets(asked[0].words)),
        "expect": "answer" if corrected else "ask",
        "facts": [str(version.policy_id) for version in corrected],
        "contains": [version.answer for version in corrected],
    }
    content = BytesIO(f"{json.dumps(line, ensure_ascii=False)}\n".encode())
    return send_file(content, "application/jsonl", as_attachment=True, download_name=f"sent-{row.id}.jsonl")


def _answer(outgoing_id: int) -> tuple[Outgoing, list[Message]]:
    """An answer to a person, and the message that it answered if that is known."""
    row = access.found(Outgoing, outgoing_id)
    if row.purpose not in (Purpose.ANSWER, Purpose.RELEASE):
        abort(404)
    asked = reading().scalars(sa.select(Message).where(Message.id == row.replies_to_id)).all()
    return row, access.readable_messages(asked)
