"""Search in 100,000 messages against a tenth of that, on both databases."""

import random
import time
from itertools import accumulate

import sqlalchemy as sa

from clara.admin.imports import import_rows
from clara.app.web import create_app
from clara.records import Channel, Delivery, Message, Outgoing, Person, Purpose
from clara.search import indexing
from tests.bench import common
from tests.bench.scale import compare
from tests.desk.visitor import Visitor
from tests.servers.postgres import Postgres

SIZES = (5_000, 50_000)  # that came in; as many again went out
PLACES = 5  # at both sizes, so that the manager's own share grows tenfold too
MANAGER = {"name": "Priya", "email": "priya@frontrange.example", "role": "manager", "properties": "Building 0"}
READERS = {"admin": "ada@frontrange.example", "manager": MANAGER["email"]}
SEARCHES = {"a rare word": "zeppelin", "a common word": "parking", "both": "parking zeppelin"}
_WORDS = [f"w{n}" for n in range(5000)]
_AS_IN_A_LANGUAGE = list(accumulate(1 / rank for rank in range(1, len(_WORDS) + 1)))


def office_of(home, size, url):
    """Every message says "parking", and five old ones at the manager's property say "zeppelin"."""
    clara, chance = common.new_office(home, PLACES, database_url=url), random.Random(0)
    import_rows(clara, "staff", [MANAGER])

    def row(n):
        words = chance.choices(_WORDS, cum_weights=_AS_IN_A_LANGUAGE, k=12)
        text = " ".join(["parking", *words, "zeppelin" * (n < 5 * PLACES and n % PLACES == 0)])
        return {"channel": Channel.EMAIL, "text": text, "person_id": n // 10 + 1, "property_id": n % PLACES + 1}

    sent = {"purpose": Purpose.ANSWER, "to": "", "state": Delivery.ACCEPTED}
    with clara.db.write() as session:
        session.execute(sa.insert(Person), [{"name": f"Person {n}"} for n in range(size // 10)])
        session.execute(sa.insert(Message), [row(n) | {"key": str(n), "sender": ""} for n in range(size)])
        session.execute(
            sa.insert(Outgoing), [row(n) | sent | {"token": str(n), "replies_to_id": n + 1} for n in range(size)]
        )
    started = time.perf_counter()
    indexing.catch_up(clara.db)
    each = (time.perf_counter() - started) / (2.1 * size) * 1000
    if url:  # as autovacuum soon would
        with clara.db.write() as session:
            session.execute(sa.text("ANALYZE"))
    return clara, each


def measure(folder):
    with Postgres() as postgres:
        for name, new_url in {"SQLite": str, "PostgreSQL": postgres.create}.items():
            offices, costs = zip(
                *(office_of(folder / f"{name}-{size}", size, new_url()) for size in SIZES), strict=True
            )
            yield f"{name}: indexing a row", f"{costs[0]:.2f} and {costs[1]:.2f} ms", None
            apps = [create_app(clara) for clara in offices]
            for who, address in READERS.items():
                visitors = [Visitor(app).signed_in(address) for app in apps]
                for label, words in SEARCHES.items():
                    yield compare(f"{name}: {label} ({who})", *(_searching(each, words) for each in visitors))
            for clara in offices:
                clara.db.engine.dispose()


def _searching(visitor, words):
    def step(_):
        assert "In messages" in visitor.client.get("/", query_string={"q": words}).text

    return step
