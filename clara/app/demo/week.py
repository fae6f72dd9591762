"""Creates the demo's invented company, and plays its past week of mail through Clara."""

import tomllib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from email.headerregistry import Address
from email.utils import parseaddr
from importlib.resources import files
from itertools import count, islice
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from clara import clock
from clara.admin import imports
from clara.app import wiring, work
from clara.app.demo.post import Post
from clara.escalation.calendar import Calendar, calendar_of
from clara.records import Outgoing, Purpose
from clara.runtime import Clara
from clara.settings import Settings

COMPANY = tomllib.loads(files(__package__).joinpath("company.toml").read_text("utf-8"))
STORY = tomllib.loads(files(__package__).joinpath("week.toml").read_text("utf-8"))["mail"]

# The demo opens at this hour of the latest office day, so that it is the same at midnight on a Sunday.
PRESENT = time(10, 30)
OPENING = time(9)


def found(home: Path, base_url: str) -> Clara:
    settings = Settings.model_construct(home=home, base_url=base_url, keep_texts=True)  # no environment, no file
    wiring.create(settings, COMPANY["name"], COMPANY["address"], COMPANY["admin"])
    clara = wiring.start(settings)
    imports.import_rows(clara, "properties", COMPANY["imports"]["properties"])
    return clara


def live(post: Post) -> None:
    clara, calendar = post.clara, calendar_for(post.clara)
    days = list(islice(_office_days_back(calendar), 1 - STORY[0]["day"]))
    clock.jump(calendar.at(days[-1], OPENING) - clock.now())
    for kind in ("staff", "people", "work-orders", "policies"):
        imports.import_rows(clara, kind, [_dated(row, days[0]) for row in COMPANY["imports"][kind]])
    for mail in STORY:
        wait_until(clara, calendar.at(days[-mail["day"]], mail["at"]))
        _play(post, mail)
    wait_until(clara, calendar.at(days[0], PRESENT))
    report_homes(clara, days[0])


def report_homes(clara: Clara, today: date) -> None:
    """As a PMS would each night."""
    imports.import_rows(clara, "units", [_dated(row, today) for row in COMPANY["imports"]["units"]])
    work.tick(clara)


def wait_until(clara: Clara, moment: datetime) -> None:
    """Jump there, stopping each morning on the way for Clara to keep her clocks."""
    calendar = calendar_for(clara)
    day = calendar.today
    while (morning := calendar.at(day, OPENING)) <= moment:
        if morning > clock.now():
            clock.jump(morning - clock.now())
            work.tick(clara)
        day += timedelta(1)
    clock.jump(max(moment - clock.now(), timedelta()))


def calendar_for(clara: Clara) -> Calendar:
    with clara.db.read() as session:
        return calendar_of(session, None)


def _office_days_back(calendar: Calendar) -> Iterator[date]:
    today = calendar.today
    return filter(calendar.is_office_day, (today - timedelta(n) for n in count()))


def _dated(row: dict[str, Any], today: date) -> dict[str, object]:
    return {name: str(today + timedelta(value)) if isinstance(value, int) else value for name, value in row.items()}


def _play(post: Post, mail: dict[str, Any]) -> None:
    name, address = parseaddr(mail["from"])
    sender = Address(name, addr_spec=address)
    if "to" in mail:
        post.write(sender, mail["to"], mail["subject"], mail["text"])
    elif asked := next((m for m in post.inbox_of(address) if mail["answers"] in m.subject + m.text), None):
        post.reply(sender, asked, mail["text"])
        confirm_a_read_back(post, sender)


def confirm_a_read_back(post: Post, colleague: Address) -> None:
    """Without her model Clara is sure of less, and reads more replies back before she sends them."""
    latest = post.inbox_of(colleague.addr_spec)[0]
    with post.clara.db.read() as session:
        purpose = session.scalar(sa.select(Outgoing.purpose).filter_by(token=latest.id))
    if purpose is Purpose.READ_BACK:
        post.reply(colleague, latest, "SEND")
