"""An ordinary question does not pay for homes, tours and outages."""

import re

import sqlalchemy as sa

from clara.loop import intake, turn
from clara.records import Channel
from clara.records.arrival import Arrival
from tests.office import BIKES, JUNIPER


def test_one_query_finds_that_there_are_none(office, clara):
    office.sets(tour_hours="Mon-Sat 10-17")
    message_id = intake.receive(clara, Arrival(Channel.EMAIL, "first", office.dana.address, BIKES, to=(JUNIPER,)))
    statements = []
    sa.event.listen(clara.db.engine, "before_cursor_execute", lambda _, __, sql, *___: statements.append(sql))
    turn.run_for(clara, message_id)
    assert sum(bool(re.search(r"FROM (units|leads|tours|announcements)\b", sql)) for sql in statements) == 1
    assert office.matter.question == BIKES
