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
    return session.get(Attachment, file_id) if file_id > 0 else session.get(PolicyForm, -file_id)
