"""What came of a form sent from the desk, kept for a moment in case the same click comes again."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from clara import clock
from clara.db import Table


class SentForm(Table):
    __tablename__ = "sent_forms"

    digest: Mapped[str] = mapped_column(primary_key=True)  # of who sent what, from which drawing of the page
    at: Mapped[datetime] = mapped_column(default=clock.now)
    location: Mapped[str]  # the page that it led to
    notices: Mapped[list[list[str]]]  # the kind and the words of each
