"""Erasures, and more of how a mailed report came."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "erasures",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("marks", sa.JSON(), nullable=False),
        sa.Column("compact_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_erasures")),
    )
    op.create_index(op.f("ix_erasures_compact_at"), "erasures", ["compact_at"])
    op.add_column("pms_reads", sa.Column("forwarded", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("pms_reads", sa.Column("last_status", sa.Text(), nullable=False, server_default=""))
    op.execute("UPDATE pms_reads SET ending = 0")  # its values have new meanings, and 0 doubts no later read
