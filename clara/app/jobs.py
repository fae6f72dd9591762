"""Procrastinate's side of a PostgreSQL database, in a schema of its own that holds nothing worth keeping."""

import zlib
from importlib import resources

import sqlalchemy as sa
from sqlalchemy.orm import Session

from clara.app.pool import QUEUES
from clara.db import Database
from clara.loop import turn

SCHEMA = "clara_jobs"
TASK = "run_lane"

_QUEUE_OF_KIND = " ".join(f"WHEN '{kind}' THEN '{queue}'" for kind, queue in QUEUES.items())
# A trigger, so that every way of storing a wake defers its job in the same transaction.
_DEFERRING = f"""
CREATE FUNCTION defer(lane text, kind text) RETURNS void SET search_path = {SCHEMA} LANGUAGE sql AS $$
    SELECT procrastinate_defer_jobs_v1(ARRAY[
        (CASE kind {_QUEUE_OF_KIND} END, '{TASK}', 0, lane, NULL, jsonb_build_object('lane', lane), NULL)
    ]::procrastinate_job_to_defer_v1[])
$$;
CREATE FUNCTION defer_wake() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN PERFORM {SCHEMA}.defer(NEW.lane, NEW.kind); RETURN NULL; END
$$;
RESET search_path;
CREATE TRIGGER defer_job AFTER INSERT ON wakes
    FOR EACH ROW WHEN (NEW.state = 'pending') EXECUTE FUNCTION {SCHEMA}.defer_wake();
"""
_INSTALLED = sa.text(
    "SELECT obj_description(oid, 'pg_trigger') FROM pg_trigger"
    " WHERE tgrelid = 'wakes'::regclass AND tgname = 'defer_job'"
)
_LANES_WITH_A_JOB = sa.text(f"SELECT lock FROM {SCHEMA}.procrastinate_jobs WHERE status IN ('todo', 'doing')")
_DEFER = sa.text(f"SELECT {SCHEMA}.defer(:lane, :kind)")
_DROP_SPENT = f"""
SELECT set_config('search_path', current_setting('search_path') || ', {SCHEMA}', true);
DELETE FROM procrastinate_jobs
    WHERE status = 'todo' AND NOT EXISTS (SELECT FROM wakes WHERE state = 'pending' AND lane = lock)
"""


def install(db: Database) -> None:
    """When Procrastinate or this file has changed, the schema is made anew, which spares it migrations."""
    tables = (resources.files("procrastinate.sql") / "schema.sql").read_text(encoding="utf-8")
    script = f"CREATE SCHEMA {SCHEMA}; SET LOCAL search_path = {SCHEMA}; {tables}; {_DEFERRING}"
    edition = str(zlib.crc32(script.encode()))
    with db.exclusive("migrate"), db.write() as session:
        if session.scalar(_INSTALLED) != edition:
            _run(session, f"DROP SCHEMA IF EXISTS {SCHEMA} CASCADE; {script}")
            _run(session, f"COMMENT ON TRIGGER defer_job ON wakes IS '{edition}'")


def sweep(db: Database) -> None:
    """Give a job to each lane that is ready and has none."""
    with db.read() as session:
        lanes = turn.ready_lanes(session)
        taken = set(session.scalars(_LANES_WITH_A_JOB)) if lanes else set()
    if missing := [{"lane": lane, "kind": kind.value} for lane, kind in lanes.items() if lane not in taken]:
        with db.write() as session:
            session.execute(_DEFER, missing)


def drop_spent(db: Database) -> None:
    """Where `clara tick` has taken the workers' place, nothing else would use up the jobs."""
    with db.write() as session:
        if session.scalar(_INSTALLED):
            _run(session, _DROP_SPENT)


def _run(session: Session, script: str) -> None:
    session.connection().exec_driver_sql(script, execution_options={"no_parameters": True})
