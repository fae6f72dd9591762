"""A repair's visit, its misses and its work order."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("matters", sa.Column("visit_on", sa.Date(), nullable=True))
    op.add_column("matters", sa.Column("in_hand_until", sa.DateTime(), nullable=True))
    op.add_column("matters", sa.Column("misses", sa.Integer(), nullable=False, server_default="0"))
    for name in ("visit_hours", "work_order"):
        op.add_column("matters", sa.Column(name, sa.Text(), nullable=False, server_default=""))
