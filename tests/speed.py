"""What keeps the suite quick. Each test has an office of its own, and would otherwise compile everything again."""

import gc
import os

import flask
import jinja2
import pytest
import sqlalchemy as sa

from clara.app import wiring


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a server or a process."""
    return os.cpu_count() + 1


def pytest_collection_finish():
    """All that is loaded by now stays, so the collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _quicker(tmp_path_factory):
    start, dialects, statements = wiring.start, {}, {}

    def start_with_what_is_compiled(*arguments, **named):
        clara = start(*arguments, **named)
        engine = clara.db.engine
        engine.dialect = dialects.setdefault(engine.name, engine.dialect)  # which is part of a statement's key
        engine.update_execution_options(compiled_cache=statements)
        if not clara.db.is_postgres:  # no test cuts the power, so no commit need wait for the disk
            sa.event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA synchronous=OFF"))
            engine.dispose()
        return clara

    pages = jinja2.FileSystemBytecodeCache(tmp_path_factory.mktemp("pages"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wiring, "start", start_with_what_is_compiled)
        patch.setattr(flask.Flask, "jinja_options", {"bytecode_cache": pages})
        yield
