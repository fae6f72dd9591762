"""Proposed policies and their sources, the form that a policy carries, and whether office hours were given."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for name in ("source", "document", "heading", "source_words", "topic"):
        op.add_column("policy_versions", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    for name in ("would_replace_id", "part_of_id", "approved_by_id", "form_id"):
        op.add_column("policy_versions", sa.Column(name, sa.Integer(), nullable=True))
    op.add_column("policy_versions", sa.Column("apart", sa.String(32), nullable=True))
    op.add_column("policy_versions", sa.Column("approved_at", sa.DateTime(), nullable=True))
    op.create_index(op.f("ix_policy_versions_part_of_id"), "policy_versions", ["part_of_id"])
    op.create_table(
        "policy_forms",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("content_type", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_policy_forms")),
    )
    op.add_column(
        "properties", sa.Column("office_hours_given", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # Hours that equal the default may have been given too, but nothing shows it.
    op.execute("UPDATE properties SET office_hours_given = (office_hours <> 'Mon-Fri 9-17')")
