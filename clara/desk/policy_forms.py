"""Adding, opening and removing the file that goes with a policy's answer."""

import mimetypes
from io import BytesIO

import sqlalchemy as sa
from flask import Response, abort, flash, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue

from clara.desk import access, asking
from clara.desk.context import running, staff_only
from clara.errors import ClaraError
from clara.records import Policy, PolicyVersion, Standing
from clara.teaching import forms

blueprint = staff_only("policy_forms", "/policy/<int:policy_id>/form")


@blueprint.get("")
def download(policy_id: int) -> Response:
    form = access.found(Policy, policy_id).current.form or abort(404)
    return send_file(BytesIO(form.content), "application/octet-stream", as_attachment=True, download_name=form.name)


@blueprint.post("")
def change(policy_id: int) -> ResponseReturnValue:
    access.found(Policy, policy_id)
    try:
        flash(_change(policy_id))
    except ClaraError as refusal:
        flash(str(refusal), "error")
    return redirect(url_for("policy.show", policy_id=policy_id), 303)


def _change(policy_id: int) -> str:
    upload = request.files.get("file")
    name, content = (upload.filename or "", upload.read(forms.MAX_BYTES + 1)) if upload else ("", b"")
    with running().db.write() as session:
        version = session.get(PolicyVersion, asking.number("version_id") or 0, with_for_update=True)
        if version is None or version.policy_id != policy_id or version.standing is not Standing.LIVE:
            raise ClaraError("That policy has changed since you opened it, so nothing was done.")
        if asking.text("action") == "remove":
            form, version.form = version.form, None
            session.flush()
            in_use = sa.exists().where(PolicyVersion.form == form, PolicyVersion.standing == Standing.LIVE)
            if form and not session.scalar(sa.select(in_use)):
                form.content = b""  # it may have been a mistake, and must not live on in backups
            return "The answer now goes without a file."
        forms.attach(session, [version], name, mimetypes.guess_type(name)[0] or "application/octet-stream", content)
    return "The file goes with this answer from now on."
