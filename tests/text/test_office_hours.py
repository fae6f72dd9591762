from datetime import time

import pytest

from clara.errors import ClaraError
from clara.text.office_hours import parse, spans


@pytest.mark.parametrize(
    "written", ["Mon-Fri 9-17", "M-F 9-5", "Monday to Friday: 9:00 a.m. – 5:00 p.m.", "weekdays 9am-5pm"]
)
def test_the_same_hours_however_they_are_written(written):
    assert parse(written) == dict.fromkeys(range(5), (time(9), time(17)))


def test_days_may_differ():
    week = parse("Tue-Fri 9:30-6, Sat 1-4; Sun closed")
    assert (sorted(week), week[1], week[5]) == ([1, 2, 3, 4, 5], (time(9, 30), time(18)), (time(13), time(16)))


@pytest.mark.parametrize("written", ["", "by appointment", "S 9-5", "Mon-Fri 9-45"])
def test_hours_that_cannot_be_read_are_refused(written):
    with pytest.raises(ClaraError, match="Mon-Fri 9-17"):
        parse(written)


@pytest.mark.parametrize(
    "written",
    [
        *("Mon-Fri 9-12, 13-17", "M-F 9am-noon and 1pm-5pm", "Mon-Fri 9-12 & 1-5", "Mon-Fri 9-12; Mon-Fri 1-5"),
        *("Mon-Fri 9-5 (closed 12-1 for lunch)", "weekdays 9-17, lunch 12-13", "Mon-Fri 9-5, closed for lunch 12-1"),
    ],
)
def test_a_day_may_have_a_break(written):
    week = spans(f"{written}; Sat 10-2")
    assert (week[4], week[5]) == ([(time(9), time(12)), (time(13), time(17))], [(time(10), time(14))])
    assert parse(written) == parse("Mon-Fri 9-17")
