"""The one place where Clara's parts are put together."""

import secrets
from typing import Any

import sqlalchemy as sa

from clara.admin.home import make_home
from clara.db import Database
from clara.errors import ClaraError
from clara.judges.readings import Judge
from clara.records import Company, Role, Staff
from clara.runtime import Clara
from clara.settings import Settings, load
from clara.text.vectors import Vectors, in_home


def create(settings: Settings, company: str, address: str, admin: str) -> None:
    """Make the home and the database, with the company and its first admin."""
    if admin == address:
        raise ClaraError("The admin needs an address of their own, not Clara's mailbox.")
    make_home(settings)
    db = Database(settings)
    db.migrate()
    with db.write() as session:
        if existing := session.scalar(sa.select(Company)):
            raise ClaraError(f"{settings.home} is already set up, for {existing.name}.")
        name = admin.partition("@")[0].replace(".", " ").title()
        session.add(Company(name=company, address=address, secret=secrets.token_urlsafe(32)))
        session.add(Staff(name=name, email=admin, role=Role.ADMIN))
    db.engine.dispose()


def start(settings: Settings | None = None, judge: Judge | None = None) -> Clara:
    settings = settings or load()
    not_set_up = ClaraError(f"No Clara is set up in {settings.home}: run `clara init`, or set CLARA_HOME.")
    if not settings.database_url and not (settings.home / "clara.db").exists():
        raise not_set_up
    db = Database(settings)
    db.migrate()
    with db.read() as session:
        company = session.scalar(sa.select(Company))
    if company is None:
        raise not_set_up
    return Clara(settings, db, company, judge or choose_judge(settings, in_home(settings.home)))


def choose_judge(settings: Settings, vectors: Vectors | None = None, **client: Any) -> Judge:
    """`client` holds further arguments for Anthropic's client."""
    from clara.judges.builtin import BuiltinJudge

    builtin = BuiltinJudge(vectors=vectors)
    if not settings.anthropic_api_key:
        return builtin
    from clara.judges.claude import ClaudeJudge

    if settings.anthropic_headers:
        client["default_headers"] = settings.anthropic_headers
    return ClaudeJudge(
        settings.anthropic_api_key.get_secret_value(),
        builtin,
        base_url=settings.anthropic_base_url,
        model=settings.model,
        light_model=settings.light_model,
        **client,
    )
