"""Each read of the property-management system, and the dates of a person's residency and balance."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("people", sa.Column("listed_by", sa.Text(), nullable=False, server_default=""))
    op.add_column("people", sa.Column("stage_as_of", sa.Date(), nullable=True))
    op.add_column("people", sa.Column("balance_as_of", sa.Date(), nullable=True))
    op.execute("UPDATE people SET stage_as_of = as_of, balance_as_of = as_of WHERE as_of IS NOT NULL")
    op.execute(
        "UPDATE people SET listed_by = 'a manager', stage_as_of = date(created_at)"
        " WHERE as_of IS NULL AND stage = 'resident'"
    )
    op.create_table(
        "pms_reads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("key", sa.Text(), nullable=True),
        sa.Column("file_name", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("shape", sa.Text(), nullable=False),
        sa.Column("ending", sa.Integer(), nullable=False),
        sa.Column("as_of", sa.Date(), nullable=True),
        sa.Column("property_ids", sa.JSON(), nullable=False),
        sa.Column("skipped", sa.JSON(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("told", sa.Boolean(), nullable=False),
        sa.Column("leaving_ids", sa.JSON(), nullable=False),
        sa.Column("allowed_by_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["allowed_by_id"], ["staff.id"], name=op.f("fk_pms_reads_allowed_by_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pms_reads")),
        sa.UniqueConstraint("key", name=op.f("uq_pms_reads_key")),
    )
    op.create_index(op.f("ix_pms_reads_state"), "pms_reads", ["state"])
    op.create_index(op.f("ix_pms_reads_source_at"), "pms_reads", ["source", "at"])
