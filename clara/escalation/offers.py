"""What SEND, REMEMBER, REPLACE and FORGET would do in reply to one mail. It is stored with the mail that showed it."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from clara.judges.readings import Lesson, Scope
from clara.judges.repairs import Progress


class Stored(BaseModel):
    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Proposal(Stored):
    """Exact words for a person, and what to remember of them."""

    text: str
    does: Literal["answer", "ask", "correct", "update"] = "answer"  # an update leaves the matter open
    left_out: list[str] = []  # of the colleague's words
    as_written: str = ""  # their words with that put back, for SEND ALL
    unseen_changes: bool = False  # its author has not been shown how the words differ from theirs
    adds: bool = False  # a correction that takes nothing back
    to_all: bool = False  # else only to the asker whom the request named
    asker_id: int | None = None  # or to this one
    # For an outage: news that later askers get too, its end, words that change nothing, or one home's own repair.
    outage: Literal["news", "over", "aside", "their_own"] | None = None
    remaining: str = ""  # the part of the question that stays open
    progress: Progress | None = None  # where they leave a repair
    file_ids: list[int] = []
    version_ids: list[int] = []  # the stored policies that the words come from
    from_the_units: bool = False  # it tells what is for rent, which anyone may hear

    scope: Scope = Scope.PERSONAL
    lesson: Lesson | None = None
    replaces: int | None = None  # the policy that the lesson makes a new version of
    replaces_elsewhere: list[int] = []  # the same, at other properties
    rivals: list[int] = []  # policy versions that it may have made out of date
    everywhere: bool = False

    form_name: str = ""  # of its one file, if REMEMBER would keep that with the lesson
    keeps_form: bool = False  # its writer has been told so, and has replied REMEMBER
    source: str = ""  # where the lesson is from, if not from its author

    author_id: int | None = None
    message_id: int | None = None
    doubt: str = ""  # the fair-housing screen's, which only a manager may settle
    unsettled: str = ""  # such a doubt that no manager has been shown: the lesson is held for one

    def whole(self) -> "Proposal":
        """With what was left out put back. It then teaches nothing, and is for the first asker alone."""
        restored: dict[str, Any] = {
            "text": self.as_written,
            "left_out": [],
            "lesson": None,
            "scope": Scope.PERSONAL,
            "to_all": False,
        }
        return self.model_copy(update=restored) if self.left_out else self

    def remembered(self) -> "Proposal":
        return self.model_copy(update={"keeps_form": bool(self.form_name)})

    def unseen_by_a_manager(self) -> "Proposal":
        return self.model_copy(update={"doubt": "", "unsettled": self.doubt})


class Gap(Stored):
    """A question that people ask at a property, and that no policy answers."""

    property_id: int
    place_name: str
    question: str
    times: int


class TourWords(Stored):
    """A colleague's words to a person, which may settle a tour once they have gone."""

    text: str
    author_id: int
    question: str = ""  # the matter's, if it says more than the person's last words, such as "2"
    not_in_the_chat: bool = False  # only the mail carries them


class Offer(Stored):
    model_config = ConfigDict(extra="allow")  # so that an `Unfinished` survives being read as one

    version: int | None = None  # the matter's, when the mail was written
    send: list[Proposal] = []
    draft: Proposal | None = None  # what SEND with no number sends
    left_out: Proposal | None = None  # what SEND ALL adds to an answer that has gone
    on_release: Proposal | None = None  # what goes when RELEASE lifts its reader's hold
    remember: Proposal | None = None
    in_place_of: int | None = None  # the policy version that REMEMBER would have replaced, when it was offered
    forget: list[int] = []  # policy version ids
    undo: bool = False  # FORGET also brings back what they replaced
    replace: list[int] = []  # the versions that REPLACE retires
    take: list[int] = []  # the messages that TAKE hands over, in the order that they were numbered
    approve: list[tuple[int, str]] = []  # the proposals as they were numbered: each one's version id and seal
    gaps: list[Gap] = []  # the questions that a numbered reply answers
    confirms: int | None = None  # a message whose sender was not proven: SEND acts on it
    tour: str = ""  # the uid of the tour that a reply is about
    tour_times: list[datetime] = []  # those offered, as they were numbered
    tour_words: TourWords | None = None
    held_read: int | None = None  # the read of the PMS that a plain yes lets through
    used: list[str] = []
