"""What a tour's visitor and its host are sent. A mail that changes the event carries its invitation."""

from dataclasses import dataclass, replace
from typing import Any

from clara.escalation.drafts import Draft
from clara.escalation.offers import Offer
from clara.leasing.tours import invitations
from clara.records import Channel, Message, Purpose, Staff, Tour
from clara.templates.sentences import Line, render, say


@dataclass(frozen=True)
class Notices:
    tour: Tour
    organizer: str  # Clara's address

    def line(self, template: str, **values: Any) -> Line:
        return say(f"tours.{template}", tour=self.tour, at=self.tour.local_start, **values)

    @property
    def address(self) -> str:
        person = self.tour.person.current
        return person.email or person.stated_email

    def to_host(self, line: Line, cause: Message | None = None, *, replaced: Staff | None = None) -> list[Draft]:
        """`cause` tells these words from the same ones sent earlier. A host who was `replaced` is called off."""
        tour, host = self.tour, replaced or self.tour.host
        if not host.active:
            return []
        summary = render(self.line("summary"), "staff")
        invitation = invitations.of(tour, self.organizer, host.email, summary, withdrawn=bool(replaced))
        line = Line(line.template, line.values | {"reader": host})
        draft = Draft(Purpose.NOTE, host, [line], tour.place, replies_to=cause, address=host.email)
        subject = self.line("subject", withdrawn=bool(replaced))
        return [replace(draft, subject=subject, offer=Offer(tour=tour.uid), invitation=invitation)]

    def of_erasure(self) -> list[Draft]:
        """Call it off with its host, in words that name nobody and outlast the tour's row."""
        tour = self.tour
        tour.sequence += 1
        subject, line = say("tours.subject_erased"), say("tours.erased", at=tour.local_start, place=tour.place)
        invitation = invitations.of(tour, self.organizer, tour.host.email, render(subject, "staff"), withdrawn=True)
        return [
            Draft(Purpose.NOTE, tour.host, [line], tour.place, subject=subject, invitation=invitation)
        ] * tour.host.active

    def to_visitor(self, line: Line, purpose: Purpose = Purpose.STATUS) -> Draft:
        tour = self.tour
        subject, offer = say("tours.subject"), Offer(tour=tour.uid)
        return Draft(purpose, tour.person.current, [line], tour.place, subject=subject, offer=offer)

    def with_invitation(self, told: Draft) -> list[Draft]:
        """Put the invitation in a message to the visitor. Return a mail to carry it, if that message is none."""
        tour, person = self.tour, self.tour.person.current
        told.offer, tour.invited = Offer(tour=tour.uid), bool(self.address)
        if not self.address:
            return []
        summary = render(say("tours.summary", office=tour.place.name), person.language)
        told.invitation = invitations.of(tour, self.organizer, self.address, summary)
        if (
            told.replies_to.channel is Channel.EMAIL
            if told.replies_to
            else person.channel in (Channel.EMAIL, Channel.CHAT)
        ):
            return []
        lines = [self.line("invitation")] if told.replies_to else told.lines
        return [replace(self.to_visitor(lines[0]), invitation=told.invitation, address=self.address)]

    def announce(self, line: Line) -> list[Draft]:
        told = self.to_visitor(line)
        return [told, *self.with_invitation(told)]

    def invitation_alone(self) -> list[Draft]:
        told = replace(self.to_visitor(self.line("invitation")), address=self.address)
        self.with_invitation(told)
        return [told] if self.address else []
