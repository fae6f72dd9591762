"""Office hours, phone and street address, as policies that are kept in step with the property's record."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time
from functools import lru_cache
from importlib.resources import files
from itertools import groupby

import phonenumbers
import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.judges.builtin import matching
from clara.judges.picture import KnownPolicy
from clara.records import Audience, Language, Policy, PolicyVersion, Property, Standing
from clara.records.policies import THE_RECORD
from clara.teaching import writer
from clara.templates.sentences import entries, render, say
from clara.text import embedding, office_hours, wording

ON_TOPIC = 0.25  # the least odds at which a taught question is on one of these topics
_TOPICS = tomllib.loads(files(__package__).joinpath("from_record.toml").read_text("utf-8"))
_CLEARED = "The property's record no longer has it"


def keep_in_step(session: Session, place: Property) -> None:
    """What staff have put in its place stays, and what they retired comes back only when the record changes."""
    stored = sa.select(PolicyVersion).filter_by(property_id=place.id, source=THE_RECORD).order_by(PolicyVersion.id)
    newest = {version.topic: version for version in session.scalars(stored)}
    for topic in _TOPICS:
        answer, last = _answer(place, topic, "en"), newest.get(topic)
        policy = last.policy if last else Policy(versions=[])
        live = next((version for version in policy.versions if version.standing is Standing.LIVE), None)
        if live and live.source != THE_RECORD:
            continue
        told = live or (last if last and last.why != _CLEARED else None)
        if live and not answer:
            live.standing, live.why = Standing.RETIRED, _CLEARED
        elif answer and (told is None or told.answer != answer):
            version = _version(place, topic, answer)
            policy.place = place
            policy.versions.append(version)
            session.add(policy)
            writer.put_in_force(session, version)


def unless_taught(policies: Sequence[KnownPolicy]) -> tuple[KnownPolicy, ...]:
    """The policies, without any from the record whose question staff have answered, in whatever words."""
    if not any(policy.record_topic for policy in policies):
        return tuple(policies)
    taught = {_topic_of(policy.question) for policy in policies if not (policy.record_topic or policy.expired)}
    return tuple(
        replace(policy, wordings=(*policy.wordings, *_TOPICS[topic]["wordings"])) if topic else policy
        for policy in policies
        if not (topic := policy.record_topic) or topic not in taught
    )


def in_language(policy: KnownPolicy, place: Property | None, language: Language) -> KnownPolicy:
    """These are Clara's own sentences, so she has them in each language. Any other policy stays as it was taught."""
    answer = _answer(place, policy.record_topic, language) if place and policy.record_topic else ""
    return replace(policy, question=_question(policy.record_topic, language), answer=answer) if answer else policy


@lru_cache(maxsize=16384)
def _topic_of(question: str) -> str | None:
    for name, topic in _TOPICS.items():
        if wording.key(question) in map(wording.key, (_question(name, "en"), *topic["wordings"])):
            return name
    hinted = [name for name, topic in _TOPICS.items() if any(clue in question.lower() for clue in topic["clues"])]
    likeliest, odds = matching.topic_of(question, embedding.shared()) if hinted else (None, 0)
    return likeliest.name if likeliest and likeliest.name in hinted and odds >= ON_TOPIC else None


def _version(place: Property, topic: str, answer: str) -> PolicyVersion:
    question = _question(topic, "en")
    return PolicyVersion(
        property_id=place.id,
        question=question,
        key=wording.key(question),
        answer=answer,
        audience=Audience.PUBLIC,
        standing=Standing.HELD,
        expires=date.max,
        source=THE_RECORD,
        topic=topic,
    )


def _question(topic: str, language: Language) -> str:
    return str(entries(language)[f"property.{topic}.question"])


def _answer(place: Property, topic: str, language: Language) -> str:
    """Empty if the office has not given it."""
    given: object = place.address
    if topic == "contact":
        given = place.phone and _as_dialled(place.phone)
    elif topic == "office_hours":
        given = place.office_hours_given and _runs(place.office_hours, language)
    return render(say(f"property.{topic}.answer", given=given), language) if given else ""


def _as_dialled(number: str) -> str:
    formats = phonenumbers.PhoneNumberFormat
    style = formats.NATIONAL if number.startswith("+1") else formats.INTERNATIONAL
    return phonenumbers.format_number(phonenumbers.parse(number), style)


def _runs(hours: str, language: Language) -> list[str]:
    """Each run of days that have the same hours, in words."""
    week, names, runs = office_hours.spans(hours), entries(language)["words.weekdays"], []
    for spans, days in groupby(range(7), week.get):
        if spans:
            clocks = [(_clock(opens), _clock(closes)) for opens, closes in spans]
            line = say("property.run", days=[names[day] for day in days], spans=clocks)
            runs.append(render(line, language))
    return runs


def _clock(at: time) -> str:
    return f"{at.hour % 12 or 12}:{at.minute:02} {'am' if at.hour < 12 else 'pm'}"
