"""That somebody was erased: what keeps the sync from bringing them back, and whether the clearing up is over."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from clara.db import Table


class Erasure(Table):
    __tablename__ = "erasures"

    id: Mapped[int] = mapped_column(primary_key=True)
    marks: Mapped[list[str]]  # hashes of the keys by which a synced row would be theirs
    compact_at: Mapped[datetime | None] = mapped_column(index=True)  # None once the database's files are rewritten
