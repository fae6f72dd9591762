"""What staff can do from the desk. Each action is a wake, and runs the same code as its email twin."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from clara.records import Audience


class Action(BaseModel):
    name: Literal[
        # On a matter: matter_id, and the version that the form showed.
        "answer",  # text, exactly as the person will get it; remember; question, if not the matter's general one
        "approve",  # send its proposal or the suggestion version_id, clear its held policy, or confirm its claim
        "decline",  # retire its held policy, or refuse its claim
        "write",  # text, to the person, settling nothing; Clara then keeps off the thread
        "take_over",
        "hand_back",
        "reassign",  # owner_id
        "place",  # property_id, for a matter that has none
        "close",
        # On policy: property_id.
        "teach",  # question, text, audience, expires; version_id to correct that version; everywhere
        "retire",  # version_id
        # On something sent: outgoing_id.
        "mark_wrong",  # retires the policy that it used, or corrects it to text; reopens the question
        "retry",  # a failed send
        "dismiss",  # outgoing_id or message_id: take it off the waiting list
        # On skipped mail: message_id.
        "real_message",
    ]
    staff_id: int
    matter_id: int | None = None
    version: int | None = None
    text: str = ""
    question: str = ""
    checked: bool = False  # a manager has read the fair-housing screen's doubt about these words
    remember: bool = False
    everywhere: bool = False
    audience: Audience = Audience.PUBLIC
    expires: date | None = None
    owner_id: int | None = None
    property_id: int | None = None
    version_id: int | None = None
    outgoing_id: int | None = None
    message_id: int | None = None
