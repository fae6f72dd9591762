"""The files that a message of Clara's carries.

Its `file_ids` name two kinds: an attachment by its id, and a policy's form by the negative of its id.
"""

from sqlalchemy.orm import Session

from clara.records.messages import Attachment
from clara.records.policies import PolicyForm

Carried = Attachment | PolicyForm


def of_form(form_id: int) -> int:
    return -form_id


def carried(session: Session, file_id: int) -> Carried | None:
    if file_id > 0:
        return session.get(Attachment, file_id)
    form = session.get(PolicyForm, -file_id)
    return form if form and form.content else None  # an erasure may have emptied it
