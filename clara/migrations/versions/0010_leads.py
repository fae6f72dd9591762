"""Leads, and their one follow-up. Whoever has written already is entered as one who gets none."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "leads",
        sa.Column("person_id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("first_id", sa.Integer(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("phone", sa.Text(), nullable=False),
        sa.Column("property_id", sa.Integer(), nullable=True),
        sa.Column("shopping_since", sa.DateTime(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("ended", sa.String(32), nullable=True),
        sa.Column("followed_message_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["person_id"], ["people.id"], name=op.f("fk_leads_person_id")),
        sa.ForeignKeyConstraint(["first_id"], ["people.id"], name=op.f("fk_leads_first_id")),
        sa.ForeignKeyConstraint(["property_id"], ["properties.id"], name=op.f("fk_leads_property_id")),
        sa.PrimaryKeyConstraint("person_id", name=op.f("pk_leads")),
    )
    for name in ("first_id", "email", "phone", "shopping_since", "due_at"):
        op.create_index(op.f(f"ix_leads_{name}"), "leads", [name])
    op.execute(
        "INSERT INTO leads (person_id, first_id, email, phone, ended) "
        "SELECT id, id, email, phone, 'earlier' FROM people "
        "WHERE stage = 'prospect' AND id IN (SELECT person_id FROM messages)"
    )
