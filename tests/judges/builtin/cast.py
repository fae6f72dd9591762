"""The office in which the replies of these tests are written."""

from dataclasses import replace
from datetime import date

from clara.judges.builtin import BuiltinJudge
from clara.judges.picture import Colleague, ReplyPicture
from clara.records.vocabulary import Role

TUESDAY = date(2026, 3, 3)
SAM = Colleague(2, "Sam Reyes", Role.MAINTENANCE)
PRIYA = Colleague(3, "Priya Nair", Role.ACCOUNTING)
LEE = Colleague(4, "Lee Wong", Role.MANAGER)


def read(reply, asked="Is there bike storage?", embedder=None, **changes):
    words, _, general = asked.partition(" => ")
    picture = ReplyPicture(
        today=TUESDAY,
        words=words,
        general=general or words,
        property_name="Juniper Court",
        state="CO",
        asker_name="Dana Ortiz",
        asker_unit="204",
        writer="Maya Chen",
        roster=(SAM, PRIYA, LEE),
    )
    return BuiltinJudge(lambda: embedder).read_reply(replace(picture, **changes), reply)
