"""The requests that Clara opens in the property-management system."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "resident_requests",
        sa.Column("outgoing_id", sa.Integer(), nullable=False),
        sa.Column("matter_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("lease_id", sa.Integer(), nullable=False),
        sa.Column("tenant_id", sa.Integer(), nullable=False),
        sa.Column("progress", sa.String(32), nullable=True),
        sa.Column("check_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["outgoing_id"], ["outbox.id"], name=op.f("fk_resident_requests_outgoing_id")),
        sa.ForeignKeyConstraint(["matter_id"], ["matters.id"], name=op.f("fk_resident_requests_matter_id")),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f("fk_resident_requests_person_id")),
        sa.PrimaryKeyConstraint("outgoing_id", name=op.f("pk_resident_requests")),
        sa.UniqueConstraint("matter_id", name=op.f("uq_resident_requests_matter_id")),
    )
    for name in ("person_id", "check_at"):
        op.create_index(op.f(f"ix_resident_requests_{name}"), "resident_requests", [name])
