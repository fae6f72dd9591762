"""What staff can do from the desk."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from clara.records import Audience


class Form(BaseModel):
    name: Literal[
        # On a matter: matter_id, and the version that the form showed.
        "answer",  # text, exactly as the person will get it; remember; question, if not the matter's general one
        "approve",  # send its proposal or the suggestion version_id, clear its held policy, or confirm its claim
        "decline",  # retire its held policy, or refuse its claim
        "write",  # text, settling nothing; Clara then keeps off the thread
        "done",  # a repair is finished
        "take_over",
        "hand_back",
        "reassign",  # owner_id
        "place",  # property_id, for a matter that has none
        "close",
        "lift_hold",
        # On policy: property_id.
        "teach",  # question, text, audience, expires; version_id to correct that version; everywhere
        "retire",  # version_id
        "undo",  # version_id: it is retired, and the one that it replaced is back
        # On something sent: outgoing_id.
        "mark_wrong",  # version_id, if it used several policies; fault; text, if the right answer is known
        "retry",  # send what failed or was held
        "dismiss",  # outgoing_id or message_id: take it off the waiting list
        # On skipped mail: message_id.
        "real_message",
        # On a tour: tour_id, and as version the sequence that the page showed.
        "tour_cancelled",
        "tour_happened",
        "tour_no_show",
        # On all the colleague's properties.
        "pause",
        "resume",
    ]
    staff_id: int
    matter_id: int | None = None
    version: int | None = None
    text: str = ""
    question: str = ""
    checked: bool = False  # a manager has read the fair-housing screen's doubt about these words
    asker_id: int | None = None  # on a repair or an emergency, the one reporter to write to; else it goes to all
    fault: Literal["policy", "match"] = "policy"  # the policy was wrong, or only the wrong one for that question
    remember: bool = False
    everywhere: bool = False
    audience: Audience = Audience.PUBLIC
    expires: date | None = None
    owner_id: int | None = None
    property_id: int | None = None
    version_id: int | None = None
    outgoing_id: int | None = None
    message_id: int | None = None
    tour_id: int | None = None
