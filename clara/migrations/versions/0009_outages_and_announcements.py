"""The service that a repair is an outage of, what staff last said of it, and announcements."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("matters", sa.Column("service", sa.String(32), nullable=True))
    op.add_column("matters", sa.Column("notice", sa.Text(), nullable=False, server_default=""))
    op.add_column("matters", sa.Column("notice_at", sa.DateTime(), nullable=True))
    op.add_column("matters", sa.Column("notice_stale_at", sa.DateTime(), nullable=True))
    op.add_column("outbox", sa.Column("announcement_id", sa.Integer(), nullable=True))
    op.create_index(op.f("ix_outbox_announcement_id"), "outbox", ["announcement_id"])
    op.create_table(
        "announcements",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("property_id", sa.Integer(), nullable=False),
        sa.Column("staff_id", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("stale_at", sa.DateTime(), nullable=False),
        sa.Column("service", sa.String(32), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("last_person", sa.Integer(), nullable=False),
        sa.Column("all_queued", sa.Boolean(), nullable=False),
        sa.Column("passed_over", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["property_id"], ["properties.id"], name=op.f("fk_announcements_property_id")),
        sa.ForeignKeyConstraint(["staff_id"], ["staff.id"], name=op.f("fk_announcements_staff_id")),
        sa.ForeignKeyConstraint(["message_id"], ["messages.id"], name=op.f("fk_announcements_message_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_announcements")),
        sa.UniqueConstraint("message_id", name=op.f("uq_announcements_message_id")),
    )
    for name in ("property_id", "due_at"):
        op.create_index(op.f(f"ix_announcements_{name}"), "announcements", [name])
