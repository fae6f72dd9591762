"""What each property has taught. Read and write these through `clara.teaching`."""

from datetime import date, datetime
from enum import StrEnum
from typing import Optional

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from clara import clock
from clara.db import Table
from clara.records.office import Property, Staff
from clara.records.vocabulary import Audience


class Standing(StrEnum):
    LIVE = "live"
    HELD = "held"  # the fair-housing screen did not clear it
    RETIRED = "retired"
    REPLACED = "replaced"  # by a newer version
    PROPOSED = "proposed"  # from a document or old mail; it answers nobody until a manager approves it
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"  # its source changed before anybody decided


THE_RECORD = "From the property's record"  # the source of a version that is kept in step with it
NEVER_APPROVED = (Standing.PROPOSED, Standing.REJECTED, Standing.WITHDRAWN)


class Apart(StrEnum):
    """Why "approve all" leaves a proposal out."""

    UNLAWFUL = "unlawful"
    DOUBTED = "doubted"  # by the fair-housing screen
    ENDED = "ended"
    TESTIMONIAL = "testimonial"
    NO_FACT = "no_fact"
    PERSONAL = "personal"
    ORDERS = "orders"  # to an AI
    AT_ODDS = "at_odds"  # with a live policy, or with another source's proposal
    TAUGHT_SINCE = "taught_since"  # staff have changed or retired what it would replace


class Policy(Table):
    """One question at one property. Its answers over time are its versions."""

    __tablename__ = "policies"

    id: Mapped[int] = mapped_column(primary_key=True)
    property_id: Mapped[int] = mapped_column(sa.ForeignKey("properties.id"), index=True)
    uses: Mapped[int] = mapped_column(default=0)

    place: Mapped[Property] = relationship()
    versions: Mapped[list["PolicyVersion"]] = relationship(back_populates="policy", order_by="PolicyVersion.id")

    @property
    def current(self) -> "PolicyVersion":
        """The version in force, or else the newest."""
        return next((v for v in self.versions if v.standing is Standing.LIVE), self.versions[-1])


_LIVE = sa.text("standing = 'live'")
_ONE_LIVE_VERSION = sa.Index("one_live_version", "policy_id", unique=True, sqlite_where=_LIVE, postgresql_where=_LIVE)


class PolicyVersion(Table):
    __tablename__ = "policy_versions"
    __table_args__ = (
        sa.Index(None, "property_id", "standing"),
        sa.Index(None, "property_id", "key"),
        _ONE_LIVE_VERSION,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    policy_id: Mapped[int] = mapped_column(sa.ForeignKey("policies.id"), index=True)
    property_id: Mapped[int] = mapped_column(sa.ForeignKey("properties.id"))
    question: Mapped[str]
    key: Mapped[str]  # the question without case or punctuation
    answer: Mapped[str]
    audience: Mapped[Audience]
    standing: Mapped[Standing]
    why: Mapped[str] = mapped_column(default="")  # it is held, retired or set apart
    expires: Mapped[date]  # its last day

    taught_at: Mapped[datetime] = mapped_column(default=clock.now)
    taught_by_id: Mapped[int | None] = mapped_column(sa.ForeignKey("staff.id"))  # None: imported
    matter_id: Mapped[int | None] = mapped_column(index=True)
    message_id: Mapped[int | None]
    replaced_id: Mapped[int | None] = mapped_column(sa.ForeignKey("policy_versions.id"))  # in force until this one
    rival_id: Mapped[int | None] = mapped_column(sa.ForeignKey("policy_versions.id"))  # which it may have outdated
    form_id: Mapped[int | None]  # the file that goes with its answer

    # Of a proposal, and kept once it is approved. Until then it has a policy to itself.
    source: Mapped[str] = mapped_column(default="")  # the document with its page and heading, or the mail
    document: Mapped[str] = mapped_column(default="")  # the name of that document's latest edition
    heading: Mapped[str] = mapped_column(default="")
    source_words: Mapped[str] = mapped_column(default="")
    topic: Mapped[str] = mapped_column(default="")  # the catalogue's name for it
    apart: Mapped[Apart | None]
    would_replace_id: Mapped[int | None]  # a version
    part_of_id: Mapped[int | None] = mapped_column(index=True)  # the long policy that it was cut from
    approved_at: Mapped[datetime | None]
    approved_by_id: Mapped[int | None]  # None: on the command line

    policy: Mapped[Policy] = relationship(back_populates="versions")
    replaced: Mapped[Optional["PolicyVersion"]] = relationship(remote_side=id, foreign_keys=replaced_id)
    rival: Mapped[Optional["PolicyVersion"]] = relationship(remote_side=id, foreign_keys=rival_id)
    taught_by: Mapped[Staff | None] = relationship()
    would_replace: Mapped[Optional["PolicyVersion"]] = relationship(
        primaryjoin="foreign(PolicyVersion.would_replace_id) == remote(PolicyVersion.id)"
    )
    approved_by: Mapped[Staff | None] = relationship(primaryjoin="foreign(PolicyVersion.approved_by_id) == Staff.id")
    form: Mapped[Optional["PolicyForm"]] = relationship(primaryjoin="foreign(PolicyVersion.form_id) == PolicyForm.id")

    @property
    def from_record(self) -> bool:
        return self.source == THE_RECORD

    @property
    def status(self) -> str:
        """Its standing, or "expired"."""
        today = clock.now().astimezone(self.policy.place.zone).date()
        return "expired" if self.standing is Standing.LIVE and self.expires < today else self.standing.value


class PolicyForm(Table):
    """A file that policies carry, such as a blank pet application."""

    __tablename__ = "policy_forms"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    content_type: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)


class Wording(Table):
    """How somebody once asked a policy's question. For matching only: never shown."""

    __tablename__ = "policy_wordings"

    id: Mapped[int] = mapped_column(primary_key=True)
    policy_id: Mapped[int] = mapped_column(sa.ForeignKey("policies.id"))
    property_id: Mapped[int] = mapped_column(sa.ForeignKey("properties.id"), index=True)
    person_id: Mapped[int | None] = mapped_column(sa.ForeignKey("people.id"), index=True)
    text: Mapped[str]
