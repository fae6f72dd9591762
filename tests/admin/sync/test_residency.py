from datetime import timedelta

from tests.admin.sync.rolls import (
    CODE,
    GATE,
    HEADER,
    NAMES,
    SURNAMES,
    by_hand,
    former,
    hears_the_code,
    line,
    mails,
    roll,
)

ENDED = "10/01/2026"


def test_a_newer_file_with_someone_else_in_the_unit_ends_a_lease_that_is_over(office):
    office.knows(GATE, CODE)
    office.on_file(office.dana, lease_end=ENDED)
    assert hears_the_code(office.dana)  # from month to month, for all that anyone has said
    by_hand(office, "name,email,property,unit,stage\nRae Mate,rae@example.net,Juniper Court,204,resident\n")
    assert not former(office)

    office.on_file(office.omar, unit="9", lease_end=ENDED)
    report = by_hand(office, HEADER + line("Nia New", 9), dry_run=True)
    assert "Omar Haddad (9)" in " ".join(report.notes) and not former(office)
    by_hand(office, HEADER + line("Nia New", 9))
    assert former(office) == ["Omar Haddad"] and not hears_the_code(office.omar)


def test_by_hand_only_a_roll_of_nearly_every_unit_counts(office):
    by_hand(office, roll(without=[0, 1], more=line("Dana Ortiz", 101, ENDED) + line("Omar Haddad", 102, "MTM")))
    by_hand(office, roll(without=range(6)))
    row = {
        "name": "Nia New",
        "property": "Juniper Court",
        "stage": "resident",
        "unit": "105",
        "lease_end": "2028-01-31",
    }
    office.imports("people", row)
    assert not former(office)
    report = by_hand(office, roll(without=[0, 1]))
    assert former(office) == ["Dana Ortiz"] and "still residents" in " ".join(report.notes)
    by_hand(office, roll(without=[0, 1], more="Juniper Court,102,VACANT,,,,,\n"))
    assert former(office) == ["Dana Ortiz", "Omar Haddad"]


def test_a_roll_of_leaseholders_spares_roommates_and_those_just_approved(office):
    mails(office, roll())
    rae, kit = office.renter("Rae Mate"), office.renter("Kit Fresh")
    office.on_file(rae, unit="101", lease_end=ENDED)
    kit.emails("I live in unit 310.")
    office.priya.last_mail().reply("Yes")
    office.traveller.shift(timedelta(days=1))
    mails(office, roll())
    mails(office, "Unit,Tenant,Status,Property\n" + "".join(
        f'{101 + n},"{name}",Current,Juniper Court\n'
        for n, name in enumerate(["Ortiz, Dana M.", *(row.split(",")[2] for row in roll().splitlines()[2:])])
    ))  # fmt: skip
    assert not former(office)

    office.traveller.shift(timedelta(days=31))
    mails(office, roll())
    assert former(office) == ["Kit Fresh"]


def test_a_roommate_leaves_with_the_household_or_when_a_roll_drops_them(office):
    mails(office, roll(more=line("Lee Named", 103)))
    office.on_file(office.renter("Rae Mate"), unit="101")
    mails(office, roll())
    assert former(office) == ["Lee Named"]
    mails(office, roll(without=[0], more=line("Nia New", 101, "06/30/2028")))
    assert former(office) == ["Dana Ortiz", "Lee Named", "Rae Mate"]
    mails(office, roll())
    assert former(office) == ["Lee Named", "Rae Mate", "Nia New"]


def test_records_are_told_only_while_they_are_fresh(office):
    office.knows(GATE, CODE, expires="2030-01-01")
    office.on_file(office.dana, balance="125.50", lease_end="2027-05-31")
    office.on_file(office.omar, unit="9")
    office.dana.emails("What is my balance?")
    assert "$125.50" in office.dana.last_mail().text

    office.traveller.shift(timedelta(days=8))
    office.on_file(office.dana, lease_end="2027-05-31")  # which says nothing of her balance
    office.dana.emails("When does my lease end?", subject="Lease")
    assert "May 31" in office.dana.last_mail().text
    office.dana.emails("What is my balance?", subject="Balance")
    assert "125" not in office.dana.last_mail().text
    assert any("$125.50 (as of March 1, 2027)" in mail.text for mail in office.outbox)

    office.traveller.shift(timedelta(days=400))
    assert hears_the_code(office.omar) and not hears_the_code(office.dana)
    assert "lease ends May 31, 2027" in office.maya.last_mail().text


def test_a_roll_that_may_have_lost_its_last_rows_ends_nobody_until_the_manager_says_so(office):
    by_hand(office, roll())
    mails(office, roll(without=[8, 9]))
    assert "may be cut off" in office.priya.last_mail().text and "Pat9 Patel (110)" in office.priya.last_mail().text
    assert not former(office)

    # In the order of surnames, Silva is last and Novak is not. In no known order, anybody may be.
    by_surname = sorted(range(10), key=SURNAMES.__getitem__)
    for order, missing in ((by_surname, 4), ([5, 0, 8, 2, 9, 1, 7, 4, 6, 3], 3)):
        mails(office, HEADER + "".join(line(NAMES[n], 101 + n) for n in order if n != missing))
        assert not former(office)
    mails(office, HEADER + "".join(line(NAMES[n], 101 + n) for n in by_surname if n != 3))
    assert former(office) == ["Pat3 Novak"]

    mails(office, roll(without=[3, 9], more="Juniper Court,110,VACANT,,,,,\n"))
    mails(office, roll(without=[3, 8, 9], more=line("Tess Walker", 1, place="Aspen Flats")))
    assert former(office) == ["Pat3 Novak", "Pat8 Chen", "Pat9 Patel"] and len(office.priya.mails) == 1

    mails(office, roll(without=[3, 7, 8, 9]))
    office.priya.last_mail().reply("Yes")
    assert "Pat7 Rossi" in former(office)
