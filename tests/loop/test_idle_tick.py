"""The worker looks for work every second, so that must cost no more as the years go by."""

import sqlite3
from contextlib import closing

import sqlalchemy as sa

from clara.app import work
from tests.bench import common
from tests.bench.scale import insert

ROWS = 2000


def test_an_idle_tick_reads_nothing_that_is_finished(tmp_path):
    clara, steps = common.new_office(tmp_path / "home", 1), []

    @sa.event.listens_for(clara.db.engine, "checkout")
    def count_sqlites_steps(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    def cost():
        work.tick(clara)
        steps.clear()
        work.tick(clara)
        return len(steps)

    when_new = cost()
    with closing(sqlite3.connect(tmp_path / "home" / "clara.db")) as db, db:
        mail = {"channel": "'email'", "at": "datetime('now')", "text": "'Bikes'", "property_id": "1"}
        insert(db, "messages", ROWS, key="i", sender="'dana@example.net'", **mail)
        insert(db, "outbox", ROWS, token="i", purpose="'answer'", to="'dana@example.net'", state="'accepted'", **mail)
        insert(db, "wakes", ROWS, kind="'message'", lane="'person:1'", state="'done'")
        matter = {"kind": "'question'", "role": "'leasing'", "question": "'Bikes?'", "opened_at": "datetime('now')"}
        insert(db, "matters", ROWS, property_id="1", owner_id="1", state="'closed'", **matter)

    assert 0 < cost() < when_new + ROWS
    clara.db.engine.dispose()
