"""What a whole mail needs: its Reply-To and unseen history, a hold on its sender, and what its request shows.

Also keeps for residents each door code or password that an earlier release stored as public.
"""

import sqlalchemy as sa
from alembic import op

from clara.guards import privacy

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for table, names in {"messages": ("reply_to", "unseen_quote"), "matters": ("settled_part", "draft")}.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("messages", sa.Column("no_reply", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("people", sa.Column("hold_matter_id", sa.Integer(), nullable=True))
    op.create_index(op.f("ix_people_hold_matter_id"), "people", ["hold_matter_id"])

    versions = sa.table("policy_versions", *map(sa.column, ("id", "question", "answer", "audience")))
    for row in op.get_bind().execute(versions.select().where(versions.c.audience == "public")).all():
        if privacy.holds_secret(row.question, row.answer):
            op.execute(versions.update().where(versions.c.id == row.id).values(audience="residents"))
