"""What has been done for each tour so far, and the message that asked for it."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for name in ("invited", "reminded", "stranded"):
        op.add_column("tours", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    with op.batch_alter_table("tours") as tours:
        tours.add_column(sa.Column("message_id", sa.Integer(), nullable=True))
        tours.create_foreign_key(op.f("fk_tours_message_id"), "messages", ["message_id"], ["id"])
