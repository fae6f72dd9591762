"""The full-text index with the triggers that keep it, and the outcomes of desk forms.

SQLite drops a table's triggers when a later migration copies it (`batch_alter_table`): make them again there.
"""

import sqlalchemy as sa
from alembic import op

from clara.search import indexing

revision = "0014"
down_revision = "0013"

# For each table: the `Kind` of entry that it feeds, the column with that entry's id, and the columns that matter.
_WATCHED = {
    "messages": (1, "id", "property_id, sender, inline, subject, text, forwarded_text, unseen_quote"),
    "outbox": (2, "id", "property_id, staff_id, subject, text"),
    "matters": (3, "id", "property_id, stated_unit, question"),
    "people": (4, "id", "property_id, name, unit, email, phone, stated_email, stated_phone"),
    "contacts": (4, "person_id", "address, person_id"),
}


def upgrade() -> None:
    op.create_table(
        "sent_forms",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("notices", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_sent_forms")),
    )
    is_postgres = op.get_bind().dialect.name == "postgresql"
    key = "bigserial" if is_postgres else "integer"
    op.execute(f"CREATE TABLE search_queue (id {key} PRIMARY KEY, kind integer NOT NULL, row_id integer NOT NULL)")
    if is_postgres:
        op.execute("CREATE TABLE search_index (rowid bigint PRIMARY KEY, terms tsvector NOT NULL)")
        # Every search would read the whole list of pending entries. Statistics would hold people's words.
        op.execute("CREATE INDEX search_index_terms ON search_index USING gin (terms) WITH (fastupdate = off)")
        op.execute("ALTER TABLE search_index ALTER terms SET STATISTICS 0")
    else:
        op.execute("CREATE VIRTUAL TABLE search_index USING fts5(terms, tokenize=ascii, detail=none, columnsize=0)")
    for table, (kind, id_, columns) in _WATCHED.items():
        for event, rows in (("INSERT", ["NEW"]), (f"UPDATE OF {columns}", ["OLD", "NEW"]), ("DELETE", ["OLD"])):
            name = f"search_{table}_{event.split()[0].lower()}"
            queue = "INSERT INTO search_queue (kind, row_id) " + " UNION ".join(
                f"SELECT {kind}, {row}.{id_}" for row in rows
            )
            body = f"BEGIN {queue}; END"
            if is_postgres:
                function = f"BEGIN {queue}; RETURN NULL; END"
                op.execute(f"CREATE OR REPLACE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS '{function}'")
                body = f"EXECUTE FUNCTION {name}()"
            op.execute(f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW {body}")
        if id_ == "id":
            op.execute(f"INSERT INTO search_queue (kind, row_id) SELECT {kind}, id FROM {table} ORDER BY id")
    indexing.fill(op.get_bind())
