"""What a new company has still to do before its first matter."""

import sqlalchemy as sa

from clara.desk.context import me, reading
from clara.records import Matter, PolicyVersion, Property, Role, Staff, Standing
from clara.records.policies import THE_RECORD


def steps() -> dict[str, bool]:
    """Whether each step is done. Empty once there is a matter, and for those who cannot take the steps."""
    tests = {
        "property": sa.exists().select_from(Property),
        "staff": sa.exists().where(Staff.role != Role.ADMIN),
        "policy": sa.exists().where(PolicyVersion.standing == Standing.LIVE, PolicyVersion.source != THE_RECORD),
        "matter": sa.exists().select_from(Matter),
    }
    if me().role is not Role.ADMIN:
        return {}
    done = dict(zip(tests, reading().execute(sa.select(*tests.values())).one(), strict=True))
    return {} if done["matter"] and done["property"] else done
