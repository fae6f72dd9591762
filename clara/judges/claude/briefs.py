"""All that is sent to Anthropic besides the prompts. Each field is named here, so none leaves by accident."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from clara.documents import Passage
from clara.guards import law, privacy
from clara.judges import catalogue
from clara.judges.claude.schemas import DrawnPolicy, HeardPassage
from clara.judges.picture import KnownPolicy, Mail, Picture, ReplyPicture, StaffPicture
from clara.judges.readings import Ask, Lesson, ReplyReading
from clara.judges.repairs import KnownRepair
from clara.judges.tours import TourPicture
from clara.records.vocabulary import Language

LONGEST_MESSAGE = 16_000  # characters
LONGEST_FROM_STAFF = 8_000
MOST_LINES = 12
MOST_MATTERS = 60
MOST_NAMES = 200
MOST_EARLIER = 3  # of their own messages, beside one about homes
_LINE = 1_500
_LABEL = 300


@dataclass(frozen=True)
class Brief:
    fresh: str
    stable: tuple[str, ...] = ()  # sent first, and cached


def message(picture: Picture, mail: Mail, policies: Sequence[KnownPolicy], *, cache: bool) -> Brief:
    """The writer's name and unit are left out: the reading must not depend on them."""
    topics = _tagged(topics=[topic.name for topic in catalogue.topics()])
    known = _tagged(policies=[{"id": p.id, **_policy(p), **({"expired": True} if p.expired else {})} for p in policies])
    matters = sorted(picture.matters, key=lambda matter: (not matter.own, -matter.id))[:MOST_MATTERS]
    fresh = _tagged(
        situation={
            "now": f"{picture.now:%A %Y-%m-%d %H:%M}",
            "channel": picture.channel,
            "property": _clip(picture.property_name),
            "stage": picture.stage,
            "last_language": picture.language,
        },
        colleagues=[{"name": _clip(c.name), "role": c.role} for c in picture.roster[:MOST_NAMES]],
        record={topic: _clip(told, _LINE) for topic, told in picture.record.items()},
        matters=[
            {"id": m.id, "kind": m.kind, "question": _clip(m.question), "own": m.own, "resolved": m.resolved}
            for m in matters
        ],
        thread=[
            {"by": said.by, "on": f"{said.at:%Y-%m-%d}", "text": _clip(said.text, _LINE)}
            for said in picture.thread[-MOST_LINES:]
        ],
        envelope={
            "subject": _clip(mail.subject),
            "files": [*map(_clip, mail.files[:20])],
            "by_a_machine": mail.by_a_machine,
        },
        message=mail.text,
        enclosed=_clip(mail.enclosed, LONGEST_FROM_STAFF),
    )
    return Brief(fresh, (topics, known)) if cache else Brief(f"{known}\n{fresh}", (topics,))


def answers(picture: Picture, language: Language, asks: Mapping[int, Ask]) -> Brief:
    """The composer sees no thread, no record and no other policy, so it cannot repeat them."""
    return Brief(
        _tagged(
            situation={"language": language, "channel": picture.channel},
            asks=[_settled(picture, number, ask) for number, ask in asks.items()],
        )
    )


def wordings(picture: Picture, asks: Mapping[int, Ask]) -> Brief:
    return Brief(_tagged(answers=[_settled(picture, n, ask) | {"wording": ask.answer} for n, ask in asks.items()]))


def text_alone(text: str) -> Brief:
    return Brief(_tagged(message=text))


def outage(text: str, in_hand: str | None) -> Brief:
    return Brief(_tagged(in_hand=in_hand, message=text))


def reply(picture: ReplyPicture, text: str) -> Brief:
    return Brief(
        _tagged(
            matter={
                "today": f"{picture.today:%A %Y-%m-%d}",
                "property": _clip(picture.property_name),
                "kind": picture.kind,
                "asked": _clip(picture.words, LONGEST_MESSAGE),
                "general": _clip(picture.general or ""),
                "asker": _clip(picture.asker_name),
                "asker_language": picture.language,
                "writer": _clip(picture.writer),
                "teach_back": picture.teach_back,
            },
            colleagues=[{"id": c.id, "name": _clip(c.name), "role": c.role} for c in picture.roster[:MOST_NAMES]],
            reply=text,
        )
    )


def relay(picture: ReplyPicture, text: str, reading: ReplyReading) -> Brief:
    """The second reader is not told what the first took for asides, or how sure it was."""
    lesson = reading.lesson and _policy(reading.lesson)
    return Brief(_tagged(asked=_clip(picture.words, LONGEST_MESSAGE), reply=text, relay=reading.relay, lesson=lesson))


def comparison(lesson: Lesson, policies: Sequence[KnownPolicy]) -> Brief:
    known = [{"id": policy.id, "property": policy.property_id, **_policy(policy)} for policy in policies]
    return Brief(_tagged(lesson=_policy(lesson)), (_tagged(policies=known),))


def instruction(picture: StaffPicture, text: str) -> Brief:
    properties = [_clip(name) for name in picture.properties[:MOST_NAMES]]
    return Brief(_tagged(situation={"today": f"{picture.today:%A %Y-%m-%d}", "properties": properties}, mail=text))


def progress(repair: str, text: str, today: date) -> Brief:
    return Brief(_tagged(today=f"{today:%A %Y-%m-%d}", repair=_clip(repair), reply=text))


def repair_news(repairs: Sequence[KnownRepair], parts: Sequence[str]) -> Brief:
    known = [{"id": repair.id, "words": _clip(repair.words)} for repair in repairs[-MOST_MATTERS:]]
    return Brief(_tagged(repairs=known, parts=[{"number": n, "words": words} for n, words in enumerate(parts, 1)]))


def earlier_words(picture: Picture) -> list[str]:
    return [_clip(said.text, _LINE) for said in picture.thread if said.by == "person"][-MOST_EARLIER:]


def homes(picture: Picture, mail: Mail, asks: Sequence[str]) -> Brief:
    return Brief(
        _tagged(
            situation={"today": f"{picture.now:%A %Y-%m-%d}", "stage": picture.stage},
            earlier=earlier_words(picture),
            message=mail.words,
            asks=[{"number": number, "words": words} for number, words in enumerate(asks, 1)],
        )
    )


def tour(picture: TourPicture, text: str) -> Brief:
    def told(*moments: object) -> list[str]:
        return [f"{moment:%A %Y-%m-%d %H:%M}" for moment in moments if moment]

    situation = {
        "writer": picture.writer,
        "written": told(picture.written_at)[0],
        "about_a_tour_already": picture.in_thread,
        "offered": told(*picture.offered),
        "booked": told(picture.booked),
    }
    asked = (
        {"words": picture.asked[:LONGEST_MESSAGE], "written": told(picture.asked_at)[0]} if picture.asked_at else None
    )
    return Brief(_tagged(situation=situation, asked=asked, message=text))


def screening(question: str, answer: str, state: str) -> Brief:
    rules = [{"id": rule.id, "says": rule.says} for rule in law.in_force(state)]
    exchange = {"question": _clip(question, LONGEST_MESSAGE), "answer": answer}
    return Brief(_tagged(exchange=exchange), (_tagged(law=rules),))


def passages(batch: Mapping[int, Passage]) -> Brief:
    topics = _tagged(topics=[topic.name for topic in catalogue.topics()])
    return Brief(_tagged(passages=[_passage(*each) for each in batch.items()]), (topics,))


def proposals(batch: Mapping[int, Passage], heard: Mapping[int, HeardPassage]) -> Brief:
    items = [_passage(n, batch[n]) | {"policies": [_policy(p) for p in each.policies]} for n, each in heard.items()]
    return Brief(_tagged(passages=items))


def comparisons(lessons: Sequence[Lesson], near: Mapping[int, Sequence[KnownPolicy]]) -> Brief:
    items = [
        {"number": number, **_policy(lessons[number]), "policies": [{"id": p.id, **_policy(p)} for p in policies]}
        for number, policies in near.items()
    ]
    return Brief(_tagged(lessons=items))


def _passage(number: int, passage: Passage) -> dict[str, object]:
    return {"number": number, "heading": _clip(passage.heading), "text": passage.text}


def _settled(picture: Picture, number: int, ask: Ask) -> dict[str, object]:
    return {
        "number": number,
        "words": _clip(_nameless(ask.words, picture.name), _LINE),
        "meaning": ask.general,
        "policies": [_policy(policy) for policy in picture.policies if policy.id in ask.policies],
    }


def _policy(policy: KnownPolicy | Lesson | DrawnPolicy) -> dict[str, str]:
    return {"question": policy.question, "answer": policy.answer}


def _nameless(text: str, name: str) -> str:
    names = set(privacy.names_in(text, name))
    return re.sub(r"[^\W\d_]+", lambda word: "…" if word[0] in names else word[0], text)


def _clip(text: str, most: int = _LABEL) -> str:
    """For context only, never for the text being judged. The end stays, since people ask last."""
    return text if len(text) <= most else f"{text[: most // 2]} […] {text[-most // 2 :]}"


def _tagged(**parts: object) -> str:
    """Each part as JSON in a tag. With "<" escaped, no text can close its string or its tag."""
    escaped = {tag: json.dumps(part, ensure_ascii=False).replace("<", r"\u003c") for tag, part in parts.items()}
    text = "\n".join(f"<{tag}>{part}</{tag}>" for tag, part in escaped.items())
    return text.encode(errors="replace").decode()  # half an emoji cannot be sent as UTF-8
