"""Reads a person's whole mail into asks: each question that policy settles, and as little else as staff need."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, pairwise, zip_longest

from clara.judges.builtin import details, grouping, matching, notices, questions, shopping, sorting
from clara.judges.builtin.sorting import GRIEVANCES, IDLE, LETTERS, LIKELY, SURE, WANTED, Part
from clara.judges.picture import KnownPolicy, Mail, Picture, RecordTopic
from clara.judges.readings import Ask, AskKind, MessageReading
from clara.records.vocabulary import Channel, MatterKind, Role, Stage, Urgency
from clara.text import spanish, wording

MOST_PARTS = 40  # a longer mail goes to staff whole
LONGEST = 6000  # characters read
HARMLESS = 0.55  # the least odds of needing nobody at which a sentence goes unread
MAY_BE = 0.2  # at which a sentence is tried against the policies, or kept as a question's story
JUNK_FROM_A_MACHINE = 0.7  # at which a machine's mail reaches nobody
PERSONAL = 0.3  # at which a question may be a plea for an exception, which no other asker must share
PRESSING = 0.4  # at which a mail is urgent
SAME_FAULT = 0.6  # the least cosine between two reports of one fault

_AT_THE_DOOR = ("lockout", "delivery")
_PRESSING = {  # the label that makes each kind urgent
    AskKind.REPAIR: "unfit",
    AskKind.SENSITIVE: "protection",
    AskKind.LOCKOUT: "lockout",
    AskKind.DELIVERY: "delivery",
}
# These get no decision from staff, or a reply that would be absurd if they were misjudged. In doubt they are requests.
_NEED_TO_BE_SURE = (AskKind.WITHDRAW, AskKind.ABOUT_CLARA, AskKind.LEASE_NOTICE, AskKind.DOCUMENT, AskKind.CLAIM)
_OF_A_RESIDENT = (AskKind.REPAIR, AskKind.LOCKOUT, AskKind.LEASE_NOTICE, AskKind.CLAIM)
_STAGES = {"inquiry": Stage.PROSPECT, "tour": Stage.PROSPECT, "application": Stage.PROSPECT, "vendor": Stage.VENDOR}


def read(picture: Picture, mail: Mail, index: matching.Index) -> MessageReading:
    asks, words = _Reader(picture, mail, index).asks(), mail.words[:LONGEST]
    # The unit and the permission to enter may come with a repair, or in a later message about it.
    in_hand = any(matter.kind is MatterKind.REPAIR and matter.own for matter in picture.matters)
    stating = [ask for ask in asks if ask.kind in _OF_A_RESIDENT] or asks[:in_hand]
    asks = [
        replace(a, unit=details.unit(words), may_enter=details.may_enter(words)) if a in stating else a for a in asks
    ]
    language = spanish.language_of(mail.text[:LONGEST] or words, picture.language)
    return MessageReading(language, tuple(asks), stage=_apparent_stage(asks, index))


def _apparent_stage(asks: list[Ask], index: matching.Index) -> Stage | None:
    if any(ask.kind in _OF_A_RESIDENT for ask in asks):
        return Stage.RESIDENT
    topic, _ = matching.topic_of(asks[0].words, index.embedder) if asks[0].kind is AskKind.QUESTION else (None, 0)
    return _STAGES.get(topic.stage) if topic else None


@dataclass(frozen=True)
class _Reader:
    picture: Picture
    mail: Mail
    index: matching.Index

    @cached_property
    def text(self) -> str:
        return self.mail.text or self.mail.words

    @cached_property
    def subject_tells(self) -> bool:
        """Whether it names something that the body does not. "Question" names nothing."""
        return bool(wording.subjects(self.mail.subject) - wording.subjects(self.mail.text[:LONGEST]))

    @cached_property
    def whole(self) -> Part:
        mail = self.mail if self.subject_tells else replace(self.mail, subject="")
        return sorting.whole(mail.words or self.text, self.index.embedder)

    @cached_property
    def parts(self) -> list[Part]:
        """Its sentences. The subject is one if the body wants nothing, or lacks the repair that the subject reports."""
        body = sorting.parts(sorting.pieces(self.mail.text), self.index.embedder)
        if not self.subject_tells:
            return body
        subject = sorting.whole(self.mail.subject, self.index.embedder)
        only_there = subject.chance(AskKind.REPAIR) >= SURE and not wording.related(subject.text, self.mail.text)
        return [subject, *body] if only_there or all(part.idle >= HARMLESS for part in body) else body

    @cached_property
    def wanting(self) -> list[Part]:
        return [part for part in self.parts if part.idle < HARMLESS or self.index.repeated(part.text)]

    def asks(self) -> list[Ask]:
        mail, picture = self.mail, self.picture
        if wording.key(self.text) and details.BOOK.is_only("withdraws", self.text):
            return [Ask(AskKind.WITHDRAW, self.text)]
        if letter := self._letter():
            return [letter]
        if (
            len(mail.text) > LONGEST
            or len(sorting.pieces(mail.text)) > MOST_PARTS
            or mail.enclosed
            or mail.by_a_machine
        ):
            return [self._for_staff(self.whole.wanted, self.text, [self.whole])]
        if not self.wanting:
            return [self._idle()]
        if known := self.index.repeated(self._with_story(self.wanting)):
            return [self._question(self.text, None, known)]
        main = grouping.main_label(self.wanting, self.whole)
        # A question that is put in the course of a dispute is part of it, whatever policy says.
        answered = {} if WANTED[main][0] in GRIEVANCES else self._answered()
        asks, rest = list(answered.values()), [part for part in self.wanting if part not in answered]
        if rest and answered:
            main = grouping.main_label(rest, sorting.whole(" ".join(part.text for part in rest), self.index.embedder))
        for group in grouping.groups(rest, self.whole, main):
            words = self._with_story(group.parts)
            if group.label == "question" and group.parts[0].chance(AskKind.SENSITIVE) >= PERSONAL:
                asks.append(self._for_staff("negotiation", words, group.parts))
            elif group.label == "question":
                who = {"name": picture.name, "unit": picture.unit, "property_name": picture.property_name}
                asks.append(self._question(words, questions.general(group.parts[0].text, **who), []))
            else:
                asks.append(self._for_staff(group.label, words, group.parts))
        return asks

    def _letter(self) -> Ask | None:
        """An invoice, an authority's or a lawyer's letter, or junk. Someone who rents here seldom writes one."""
        whole, label = self.whole, max(LETTERS, key=self.whole.odds.__getitem__)
        (kind, role), machine = LETTERS[label], self.mail.by_a_machine
        outsider = self.picture.stage in (Stage.PROSPECT, Stage.VENDOR)
        if machine and self.picture.channel is Channel.TEXT:  # `notices` alone says whether a short code's text is junk
            if notices.needs_nobody(self.text, self.index.embedder):
                return Ask(AskKind.SOLICITATION, self.text)
            if kind is AskKind.SOLICITATION:
                return None
        if kind is AskKind.SOLICITATION:  # nobody will read it
            taken = outsider and whole.chance(kind) >= (JUNK_FROM_A_MACHINE if machine else SURE)
            # "Do you have 15 minutes?" belongs to the pitch, but "How do I get on your list?" wants an answer.
            taken = taken and (machine or not self._asks_how())
            taken = taken and (machine or not shopping.may_be_a_shopper(self.text, self.index.embedder))
        else:
            taken = whole.odds[label] >= (whole.odds[whole.wanted] if machine else LIKELY if outsider else SURE)
        return Ask(kind, self.text, role=role) if taken else None

    def _asks_how(self) -> bool:
        pieces = sorting.pieces(self.mail.words[:LONGEST])
        asking = [piece for piece in pieces if "?" in piece.text and details.BOOK.opens("asks_how", piece.text)]
        return any(part.odds["question"] >= SURE for part in sorting.parts(asking, self.index.embedder))

    def _idle(self) -> Ask:
        """A mail in which no sentence wants anything, though the whole of it may."""
        whole = self.whole
        if whole.idle < HARMLESS:
            return self._for_staff(whole.wanted, self.text, [whole])
        waiting = [matter.id for matter in self.picture.matters if matter.own and not matter.resolved]
        if "?" in self.text and waiting:
            return Ask(AskKind.STATUS, self.text, same_as=max(waiting))
        if self._answers_a_colleague():
            return Ask(AskKind.REQUEST, self.text)
        kind = IDLE[max(IDLE, key=whole.odds.__getitem__)]
        return Ask(AskKind.QUESTION if kind is AskKind.NEWS and whole.odds["fyi"] < SURE else kind, self.text)

    def _answers_a_colleague(self) -> bool:
        """Whether it is a yes or a no to a question in a colleague's answer, such as "Would Friday suit?"."""
        last = next((said.text for said in reversed(self.picture.thread) if said.by != "person"), "")
        answered = any(matter.own and matter.resolved for matter in self.picture.matters)
        on_a_call = self.picture.channel is Channel.CALL  # where each of her turns ends with a question
        return answered and "?" in last and not on_a_call and details.BOOK.opens("agrees", self.text)

    def _answered(self) -> dict[Part, Ask]:
        found = {}
        story = " ".join(p.text for p in self.parts if p not in self.wanting and p.odds["background"] >= MAY_BE)
        for part in self.wanting:
            if (part.odds["question"] >= MAY_BE and part.odds["lockout"] < PRESSING) or self.index.repeated(part.text):
                policies = questions.settling(part.text, story, self.picture, self.index)
                if any(not policy.expired for policy in policies):
                    found[part] = self._question(part.text, None, policies)
            if part not in found and part.wanted in set(RecordTopic) and part.odds[part.wanted] >= SURE:
                found[part] = Ask(
                    AskKind.RECORD, part.text, role=WANTED[part.wanted][1], record=RecordTopic(part.wanted)
                )
        return found

    def _with_story(self, group: list[Part]) -> str:
        """These sentences, with the background that stands nearer to them than to any other that wants something."""
        place = {part: number for number, part in enumerate(self.parts)}

        def nearest(part: Part) -> Part:
            return min(reversed(self.wanting), key=lambda other: abs(place[other] - place[part]))

        story = (
            p for p in self.parts if p not in self.wanting and p.odds["background"] >= LIKELY and nearest(p) in group
        )
        kept = sorted([*group, *story], key=place.__getitem__)
        # What joined two neighbours ("and also") is kept, so that they still read as two things.
        joints = [
            one.span.between(other.span) if place[other] == place[one] + 1 else " " for one, other in pairwise(kept)
        ]
        return "".join(part.text + joint for part, joint in zip(kept, [*joints, ""], strict=True))

    def _question(self, words: str, general: str | None, settling: list[KnownPolicy]) -> Ask:
        live = tuple(policy.id for policy in settling if not policy.expired)
        topic, odds = matching.topic_of(general or words, self.index.embedder)
        ask = Ask(AskKind.QUESTION, words, general, topic.name if topic and odds >= LIKELY else None, policies=live)
        if live:
            return ask
        if details.asks_for_a_colleague(words, self.picture.roster):
            return Ask(AskKind.FOR_COLLEAGUE, words)
        same_as = questions.repeated_matter(words, general, self.picture, self.index)
        return replace(ask, suggestions=self._suggestions(words), same_as=same_as)

    def _for_staff(self, label: str, words: str, parts: list[Part]) -> Ask:
        kind, role = WANTED[label]
        odds = max(part.chance(kind) for part in (*parts, self.whole))
        doubted = odds < (SURE if kind in _NEED_TO_BE_SURE else PRESSING if label in _AT_THE_DOOR else 0)
        if doubted or (kind is AskKind.CLAIM and (len(parts) > 1 or not details.unit(words))):
            kind, role = WANTED["request"]
        if kind is AskKind.DOCUMENT and not self.mail.files:
            kind = AskKind.REQUEST
        if role is Role.LEASING and details.asks_for_a_colleague(words, self.picture.roster):
            kind = AskKind.FOR_COLLEAGUE
        unfit = details.habitability(self.mail.words[:LONGEST]) if kind is AskKind.REPAIR else None
        pressing = kind in _PRESSING and max(part.odds[_PRESSING[kind]] for part in (*parts, self.whole)) >= PRESSING
        return Ask(
            kind,
            words,
            role=role,
            urgency=Urgency.URGENT if unfit or pressing else Urgency.NORMAL,
            habitability=unfit,
            suggestions=() if kind is AskKind.REPAIR else self._suggestions(words),
            same_as=self._own_matter(kind, words),
        )

    def _suggestions(self, words: str) -> tuple[int, ...]:
        """For these words and for the whole mail by turns, since its subject may be named in another sentence."""
        ranked = (self.index.closest(text[:LONGEST], self.picture.stage) for text in (words, self.mail.words))
        return tuple(dict.fromkeys(policy.id for policy in chain(*zip_longest(*ranked)) if policy))[:3]

    def _own_matter(self, kind: AskKind, words: str) -> int | None:
        """The matter of theirs that this chases, withdraws or reports again."""
        own = sorted((m for m in self.picture.matters if m.own), key=lambda matter: (matter.resolved, -matter.id))
        if kind in (AskKind.STATUS, AskKind.WITHDRAW):
            return next((matter.id for matter in own if wording.related(words, matter.question)), None)
        if kind is AskKind.REPAIR:
            repairs = (matter for matter in own if matter.kind is MatterKind.REPAIR)
            return next((matter.id for matter in repairs if self._same_fault(words, matter.question)), None)
        return questions.repeated_matter(words[:LONGEST], None, self.picture, self.index)

    def _same_fault(self, words: str, earlier: str) -> bool:
        if (embedder := self.index.embedder) is None:
            return wording.key(words) == wording.key(earlier)
        now, then = embedder.embed([spanish.in_english(text[:LONGEST]) for text in (words, earlier)])
        return wording.related(words, earlier) and float(now @ then) >= SAME_FAULT
