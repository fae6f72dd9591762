"""Homes for rent, tours, the hours and calendars that they are booked by, and a mail's calendar invitation."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for table, name in (("properties", "tour_hours"), ("staff", "calendar_url"), ("outbox", "invitation")):
        op.add_column(table, sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("properties", sa.Column("tour_minutes", sa.Integer(), nullable=False, server_default="30"))
    op.create_table(
        "units",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("property_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("status", sa.String(32), nullable=False),
        sa.Column("beds", sa.Integer(), nullable=True),
        sa.Column("baths", sa.Double(), nullable=True),
        sa.Column("sqft", sa.Integer(), nullable=True),
        sa.Column("rent", sa.Numeric(12, 2), nullable=True),
        sa.Column("fees", sa.Numeric(12, 2), nullable=True),
        sa.Column("available_on", sa.Date(), nullable=True),
        sa.Column("as_of", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(["property_id"], ["properties.id"], name=op.f("fk_units_property_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_units")),
        sa.UniqueConstraint("property_id", "name", name=op.f("uq_units_property_id_name")),
    )
    op.create_table(
        "tours",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("property_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("host_id", sa.Integer(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.String(32), nullable=False),
        sa.Column("booked_at", sa.DateTime(), nullable=False),
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("sequence", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["property_id"], ["properties.id"], name=op.f("fk_tours_property_id")),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f("fk_tours_person_id")),
        sa.ForeignKeyConstraint(["host_id"], ["staff.id"], name=op.f("fk_tours_host_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tours")),
        sa.UniqueConstraint("uid", name=op.f("uq_tours_uid")),
    )
    for name in ("person_id", "starts_at", "due_at"):
        op.create_index(op.f(f"ix_tours_{name}"), "tours", [name])
    booked = sa.text("state = 'booked'")
    op.create_index(
        "uq_tours_slot", "tours", ["host_id", "starts_at"], unique=True, sqlite_where=booked, postgresql_where=booked
    )
