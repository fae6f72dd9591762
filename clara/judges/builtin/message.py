"""Reads a person's whole mail into asks: each question that policy settles, and as little else as staff need."""

from dataclasses import dataclass, replace
from functools import cached_property

from clara.judges.builtin import details, matching, questions, sorting
from clara.judges.builtin.sorting import IDLE, LETTERS, WANTED, Part
from clara.judges.picture import KnownPolicy, Mail, Picture, RecordTopic
from clara.judges.readings import Ask, AskKind, MessageReading
from clara.records.vocabulary import MatterKind, Role, Stage, Urgency
from clara.text import spanish, wording

MOST_PARTS = 40  # a longer mail goes to staff whole
LONGEST = 6000  # characters read
# The least odds at which…
LIKELY = 0.5  # a kind is taken
SURE = 0.8  # a second kind is split off, or something happens that no colleague sees
HARMLESS = 0.55  # a sentence goes unread
ASKS = 0.2  # a sentence is tried against the policies
SAME_FAULT = 0.6  # the least cosine between two reports of one fault

_URGENT = ("unfit", "lockout", "delivery", "protection")
_GRIEVANCES = (AskKind.SENSITIVE, AskKind.COMPLAINT)
_NEEDS_NOBODY = (AskKind.WITHDRAW, AskKind.ABOUT_CLARA, AskKind.STATUS)
_BESIDE_A_REPAIR = (
    "billing",
    "neighbours",
    "negotiation",
    "accommodation",
    "protection",
    "threat",
    "vacate",
    "renewal",
)
_OF_A_RESIDENT = (AskKind.REPAIR, AskKind.LOCKOUT, AskKind.LEASE_NOTICE, AskKind.CLAIM)
_STAGES = {"inquiry": Stage.PROSPECT, "tour": Stage.PROSPECT, "application": Stage.PROSPECT, "vendor": Stage.VENDOR}


def read(picture: Picture, mail: Mail, index: matching.Index) -> MessageReading:
    reader = _Reader(picture, mail, index)
    asks, words = reader.asks(), mail.words[:LONGEST]
    # The unit and the permission to enter may come with a repair, or in a later message about it.
    in_hand = any(matter.kind is MatterKind.REPAIR and matter.own and not matter.resolved for matter in picture.matters)
    stating = [ask for ask in asks if ask.kind in _OF_A_RESIDENT] or asks[:in_hand]
    stated = {"unit": details.unit(words), "may_enter": details.may_enter(words)} if stating else {}
    asks = [replace(ask, **stated) if ask in stating else ask for ask in asks]  # type: ignore[arg-type]
    language = spanish.language_of(mail.text[:LONGEST] or words, picture.language)
    return MessageReading(language, tuple(asks), stage=reader.apparent_stage(asks))


@dataclass(frozen=True)
class _Reader:
    picture: Picture
    mail: Mail
    index: matching.Index

    @cached_property
    def whole(self) -> Part:
        """Without a subject that says nothing, such as "Question"."""
        mail = self.mail if wording.subjects(self.mail.subject) else replace(self.mail, subject="")
        return sorting.whole(mail.words or self.mail.words, self.index.embedder)

    def asks(self) -> list[Ask]:
        mail, spans = self.mail, sorting.pieces(self.mail.text[:LONGEST])
        if letter := self._letter():
            return [letter]
        if len(spans) > MOST_PARTS or len(mail.text) > LONGEST or mail.enclosed or mail.by_a_machine:
            return [self._for_staff(self.whole.wanted, mail.text or mail.words)]
        parts = sorting.parts(spans, self.index.embedder)
        parts = self._subject(parts) + parts
        wanting = [part for part in parts if part.idle < HARMLESS or self.index.repeated(part.text)]
        if not wanting:
            return [self._alone()]
        if known := self.index.repeated(self._with_story(wanting, parts, wanting)):
            return [self._question(mail.text or mail.words, None, known)]
        main = self._main(wanting)
        answered = {} if WANTED[main][0] in _GRIEVANCES else self._answered(wanting, parts)
        rest = [part for part in wanting if part not in answered]
        return [*answered.values(), *self._rest(rest, parts, wanting, alone=not answered)]

    def apparent_stage(self, asks: list[Ask]) -> Stage | None:
        if any(ask.kind in _OF_A_RESIDENT for ask in asks):
            return Stage.RESIDENT
        if asks[0].kind is not AskKind.QUESTION:
            return None
        topic, _ = matching.topic_of(asks[0].words, self.index.embedder)
        return _STAGES.get(topic.stage) if topic else None

    def _letter(self) -> Ask | None:
        """An invoice, an authority's or a lawyer's letter, or junk. Someone who rents here writes none of them."""
        whole, label = self.whole, max(LETTERS, key=self.whole.odds.__getitem__)
        kind, role = LETTERS[label]
        outsider = self.picture.stage in (Stage.PROSPECT, Stage.VENDOR)
        if kind is AskKind.SOLICITATION:  # nobody will read it
            taken = whole.chance(kind) >= (LIKELY if self.mail.by_a_machine else SURE) and outsider
        else:
            taken = whole.odds[label] >= (LIKELY if outsider else SURE) or (
                self.mail.by_a_machine and whole.odds[label] > whole.odds[whole.wanted]
            )
        return Ask(kind, self.mail.text or self.mail.words, role=role) if taken else None

    def _subject(self, body: list[Part]) -> list[Part]:
        """The subject counts as a sentence when the body wants nothing, or lacks the repair that it reports."""
        if not wording.subjects(self.mail.subject):
            return []
        subject = sorting.whole(self.mail.subject, self.index.embedder)
        only_there = subject.chance(AskKind.REPAIR) >= SURE and not wording.related(subject.text, self.mail.text)
        return [subject] if only_there or all(part.idle >= HARMLESS for part in body) else []

    def _alone(self) -> Ask:
        """A mail in which no sentence wants anything, though the whole of it may."""
        text, whole = self.mail.text or self.mail.words, self.whole
        if whole.idle < HARMLESS:
            return self._for_staff(whole.wanted, text)
        waiting = [matter.id for matter in self.picture.matters if matter.own and not matter.resolved]
        if "?" in text and waiting:
            return Ask(AskKind.STATUS, text, same_as=max(waiting))
        kind = IDLE[max(IDLE, key=whole.odds.__getitem__)]
        return Ask(kind if kind is not AskKind.NEWS or whole.odds["fyi"] >= SURE else AskKind.QUESTION, text)

    def _main(self, wanting: list[Part]) -> str:
        """What the mail is mostly about, by the whole of it and by its clearest sentence."""

        def weight(label: str) -> tuple[float, float]:
            clearest, overall = max(part.weight_of(label) for part in wanting), self.whole.weight_of(label)
            return clearest[0] + overall[0], clearest[1] + overall[1]

        return max(WANTED, key=weight)

    def _answered(self, wanting: list[Part], parts: list[Part]) -> dict[Part, Ask]:
        found = {}
        story = " ".join(p.text for p in parts if p not in wanting and p.odds["background"] >= ASKS)
        for part in wanting:
            if part.odds["question"] >= ASKS or self.index.repeated(part.text):
                policies = questions.settling(part.text, story, self.picture, self.index)
                if any(not policy.expired for policy in policies) and part.odds["lockout"] < LIKELY:
                    found[part] = self._question(part.text, None, policies)
            if part not in found and part.wanted in set(RecordTopic) and part.odds[part.wanted] >= SURE:
                found[part] = Ask(
                    AskKind.RECORD, part.text, role=WANTED[part.wanted][1], record=RecordTopic(part.wanted)
                )
        return found

    def _rest(self, rest: list[Part], parts: list[Part], wanting: list[Part], *, alone: bool) -> list[Ask]:
        """One ask for what the mail is mostly about, and another only for what is surely something else."""
        if not rest:
            return []
        main = self._main(rest) if alone or len(rest) > 1 else rest[0].wanted
        groups: dict[str | Part, list[Part]] = {}
        for part in rest:
            groups.setdefault(self._group(part, main), []).append(part)
        if len(groups) > 1 and main == "question" and main in groups:  # it is only the story of the questions
            next(group for name, group in groups.items() if name != main).extend(groups.pop(main))
        asks = []
        for name, group in groups.items():
            words = self._with_story(sorted(group, key=parts.index), parts, wanting)
            if isinstance(name, Part) or name == "question":
                asked = name if isinstance(name, Part) else group[0]
                asks.append(self._question(words, questions.general(asked.text, self.picture), []))
            else:
                asks.append(self._for_staff(name, words))
        return asks

    def _group(self, part: Part, main: str) -> str | Part:
        """The label of the ask that a sentence belongs to. A question that stands alone is an ask by itself."""
        label, kind, main_kind = part.wanted, WANTED[part.wanted][0], WANTED[main][0]
        sure = part.weight_of(label)[0] >= SURE
        if label == "claim" or (self.picture.stage is Stage.PROSPECT and details.BOOK.is_only("lives_here", part.text)):
            return "claim" if main_kind in (AskKind.QUESTION, AskKind.CLAIM) and self._claims(part) else main
        if label == "question":
            leans = questions.leans_on_the_thread(part.text)
            apart = main == "question" or (sure and main_kind not in _GRIEVANCES and "?" in part.text)
            return part if apart and not leans else main
        if kind is AskKind.REPAIR:  # a repair must not be lost in a mail about something else
            return (
                main
                if main_kind is kind or part.chance(kind) < (SURE if main_kind in _GRIEVANCES else LIKELY)
                else label
            )
        if main == "question" or main_kind in _NEEDS_NOBODY:
            return label if part.weight_of(label)[0] >= LIKELY or main != "question" else main
        return label if sure and main_kind is AskKind.REPAIR and label in _BESIDE_A_REPAIR else main

    def _claims(self, part: Part) -> bool:
        return self.picture.stage is Stage.PROSPECT and bool(details.unit(part.text))

    def _with_story(self, group: list[Part], parts: list[Part], wanting: list[Part]) -> str:
        """These sentences, with the background that stands nearer to them than to any other that wants something."""

        def nearest(part: Part) -> Part:
            return min(reversed(wanting), key=lambda other: abs(parts.index(other) - parts.index(part)))

        story = (p for p in parts if p not in wanting and p.odds["background"] >= LIKELY and nearest(p) in group)
        return " ".join(part.text for part in sorted([*group, *story], key=parts.index))

    def _question(self, words: str, general: str | None, settling: list[KnownPolicy]) -> Ask:
        picture, live = self.picture, tuple(policy.id for policy in settling if not policy.expired)
        topic, odds = matching.topic_of(general or words, self.index.embedder)
        ask = Ask(AskKind.QUESTION, words, general, topic.name if topic and odds >= LIKELY else None, policies=live)
        if live:
            return ask
        if details.asks_for_a_colleague(words, picture.roster):
            return Ask(AskKind.FOR_COLLEAGUE, words)
        same_as = questions.repeated_matter(words, general, picture, self.index)
        return replace(ask, suggestions=self._suggestions(words), same_as=same_as)

    def _for_staff(self, label: str, words: str) -> Ask:
        kind, role = WANTED[label]
        if kind in _NEEDS_NOBODY and max(
            self.whole.odds[label], sorting.whole(words, self.index.embedder).odds[label]
        ) < (SURE if kind is AskKind.WITHDRAW else LIKELY):
            kind = AskKind.QUESTION
        if kind is AskKind.CLAIM and not details.unit(words):
            kind, role = WANTED["question"]
        if role is Role.LEASING and details.asks_for_a_colleague(words, self.picture.roster):
            kind = AskKind.FOR_COLLEAGUE
        unfit = details.habitability(self.mail.words[:LONGEST]) if kind is AskKind.REPAIR else None
        return Ask(
            kind,
            words,
            role=role,
            urgency=Urgency.URGENT if unfit or label in _URGENT else Urgency.NORMAL,
            habitability=unfit,
            suggestions=self._suggestions(words) if role is not Role.MAINTENANCE or kind is AskKind.LOCKOUT else (),
            same_as=self._own_matter(kind, words),
        )

    def _suggestions(self, words: str) -> tuple[int, ...]:
        return tuple(policy.id for policy in self.index.closest(words[:LONGEST], self.picture.stage))

    def _own_matter(self, kind: AskKind, words: str) -> int | None:
        """The matter of theirs that this chases, withdraws or reports again."""
        own = sorted((m for m in self.picture.matters if m.own), key=lambda matter: (matter.resolved, -matter.id))
        if kind in (AskKind.STATUS, AskKind.WITHDRAW):
            return next((matter.id for matter in own if wording.related(words, matter.question)), None)
        if kind is AskKind.REPAIR:
            return next(
                (m.id for m in own if m.kind is MatterKind.REPAIR and self._same_fault(words, m.question)), None
            )
        return questions.repeated_matter(words, None, self.picture, self.index)

    def _same_fault(self, words: str, earlier: str) -> bool:
        if (embedder := self.index.embedder) is None:
            return wording.key(words) == wording.key(earlier)
        now, then = embedder.embed([spanish.in_english(words), spanish.in_english(earlier)])
        return wording.related(words, earlier) and float(now @ then) >= SAME_FAULT
