"""One search, as the signed-in colleague may see it: the people, the matters and the messages that it finds."""

from dataclasses import dataclass

import sqlalchemy as sa
from flask import url_for
from sqlalchemy.orm import joinedload

from clara.desk import access, balances, showing, timeline
from clara.desk.context import me, reading, running
from clara.outbox.hidden_balances import Amounts
from clara.records import Asker, Channel, Matter, Message, Outgoing, Person
from clara.search import index, indexing, terms
from clara.search.index import Kind

MOST = {Kind.MESSAGE: 100, Kind.OUTGOING: 100, Kind.MATTER: 300, Kind.PERSON: 300}  # the newest of each
LINES_SHOWN = 20
EXCERPT = 200
_WORDS_BEFORE = 8


@dataclass(frozen=True)
class Hit:
    row: Message | Outgoing
    words: str  # with all that is hidden from this colleague already gone
    matter_ids: set[int]

    @property
    def is_claras(self) -> bool:
        return isinstance(self.row, Outgoing)

    @property
    def tells_staff_of(self) -> list[int]:
        """The matters that it shows, if it is a mail of Clara's to a colleague."""
        return self.row.matter_ids if isinstance(self.row, Outgoing) and self.row.staff_id else []

    @property
    def url(self) -> str:
        if self.matter_ids:
            return url_for("matters.show", matter_id=min(self.matter_ids))
        if self.row.person_id:
            return url_for("people.show", person_id=self.row.person_id)
        if self.is_claras:
            return url_for("mail.sent", outgoing_id=self.row.id)
        return url_for("mail.message", message_id=self.row.id)


class Search:
    def __init__(self, typed: str, property_id: int | None = None) -> None:
        indexing.catch_up(running().db)
        self._property_id = property_id
        self._words = terms.asked(typed)
        self._stems = terms.stems(self._words)
        self.cut_short = False  # older matches were left out
        named = self._newest(Kind.PERSON)
        their_ids = sa.select(Person.id).where(Person.id.in_(named) | Person.merged_into_id.in_(named))
        self.named = list(reading().scalars(their_ids)) if named else []
        self.hits = sorted([*self._messages(), *self._outgoing()], key=lambda hit: hit.row.at, reverse=True)

    def person_ids(self) -> set[int]:
        return {*self.named, *(hit.row.person_id for hit in self.hits if hit.row.person_id)}

    def matter_ids(self) -> set[int]:
        """Limit these with `access.visible`: a person may have matters at other properties."""
        ids = self._newest(Kind.MATTER)
        if not me().sees_balances:
            rows = reading().execute(
                sa.select(Matter.id, Matter.stated_unit, Matter.question).where(Matter.id.in_(ids))
            )
            ids = [id_ for id_, unit, asked in rows if self._is_in(f"{unit}\n{Amounts().hide_in(asked)}")]
        theirs = reading().scalars(sa.select(Asker.matter_id).where(Asker.person_id.in_(self.named)))
        return {*ids, *theirs, *(id_ for hit in self.hits for id_ in hit.matter_ids), *filter(None, [self.number])}

    @property
    def number(self) -> int | None:
        """The matter that "#112" or "matter 112" may mean."""
        word = min(self._words) if len(self._words) == 1 else ""
        return int(word) if word.isdecimal() and len(word) < 10 else None

    def lines(self) -> list[tuple[Hit, str]]:
        """The newest hits with an excerpt each, but not Clara's mails to staff that only repeat another."""
        told = {id_ for hit in self.hits if not hit.tells_staff_of for id_ in hit.matter_ids}
        own = [hit for hit in self.hits if told.isdisjoint(hit.tells_staff_of)]
        self.cut_short |= len(own) > LINES_SHOWN
        balances.showing(hit.row for hit in own[:LINES_SHOWN])
        return [(hit, self._excerpt(hit.words)) for hit in own[:LINES_SHOWN]]

    def _newest(self, kind: Kind) -> list[int]:
        wanted = self._words if kind is Kind.PERSON else self._stems
        ids = index.newest(reading().connection(), kind, wanted, self._scopes(kind), MOST[kind])
        self.cut_short |= len(ids) == MOST[kind]
        return ids

    def _scopes(self, kind: Kind) -> list[str] | None:
        if self._property_id and kind is not Kind.PERSON:
            return [index.at_property(self._property_id)]
        if me().everywhere:
            return None
        unplaced = [None] if kind is Kind.PERSON or me().may_see(None) else []
        return [*map(index.at_property, [*access.places(), *unplaced]), index.for_staff(me().id)]

    def _messages(self) -> list[Hit]:
        from_the_desk = Message.direct & (Message.channel == Channel.CHAT)  # its words are in the outbox
        found = sa.select(Message).where(Message.id.in_(self._newest(Kind.MESSAGE)), ~from_the_desk)
        rows = access.readable_messages(reading().scalars(found).all())
        about, hits = access.matters_of(rows), []
        for row in rows:
            whole = terms.of_message(row.subject, row.text, row.forwarded_text, row.unseen_quote, inline=row.inline)
            words = balances.hidden_in_one(row, whole)
            if words == whole or self._is_in(words):
                hits.append(Hit(row, words, about[row.id]))
        return hits

    def _outgoing(self) -> list[Hit]:
        # What she tells one colleague about no matter, such as a weekly note, is in nobody else's thread.
        in_a_thread = Outgoing.staff_id.is_(None) | Outgoing.matter_id.is_not(None) | (Outgoing.staff_id == me().id)
        found = sa.select(Outgoing).where(Outgoing.id.in_(self._newest(Kind.OUTGOING)), in_a_thread)
        named = found.options(joinedload(Outgoing.person), joinedload(Outgoing.staff))
        hits = []
        for row in access.readable_outgoing(reading().scalars(named).all()):
            whole = terms.of_message(row.subject, row.text)
            words = balances.hidden_in_one(row, terms.of_message(row.subject, timeline.text_of(row)))
            if words == whole or self._is_in(words):
                # A list of several matters does not say which of them the words belong to.
                hits.append(Hit(row, words, set(row.matter_ids) if len(row.matter_ids) == 1 else set()))
        return hits

    def _is_in(self, shown: str) -> bool:
        """A match in a hidden part must not count, or a balance could be found by guessing."""
        return self._stems <= terms.of_text(shown)

    def _excerpt(self, text: str) -> str:
        words = showing.without_secrets(text[: terms.LONGEST_TEXT]).replace("\n\n", " · ").split()
        steps = range(0, len(words), _WORDS_BEFORE)
        at = next((at for at in steps if self._stems & terms.of_text(" ".join(words[at : at + _WORDS_BEFORE]))), 0)
        start = max(0, at - _WORDS_BEFORE)
        return "…" * bool(start) + showing.shorten(" ".join(words[start : start + EXCERPT]), EXCERPT)
