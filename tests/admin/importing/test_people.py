from datetime import date, timedelta
from decimal import Decimal

import pytest

from clara.records import Person
from tests.admin.importing.files import counts

HEADER = "name,email,phone,pms_id,balance\n"


def load(files, *lines, **options):
    return files.load("people", HEADER + "\n".join(lines), property_name="Juniper Court", **options)


def test_a_prospect_who_wrote_in_becomes_the_imported_applicant(files):
    prospect = files.wrote_in("dana@example.net", name="D's iPhone")
    report = files.load("people", "name,email,status\nDana Ortiz,DANA@example.net,In review\n")
    dana = files.one(Person)
    assert (dana.id, dana.name, dana.stage, dana.application_status) == (
        *(prospect.id, "Dana Ortiz", "applicant", "In review"),
    )
    assert counts(report) == (0, 1, 0)


def test_someone_who_both_mailed_and_texted_becomes_one_person(files):
    mailed, texted = files.wrote_in("dana@example.net"), files.wrote_in("+13035550142")
    load(files, "Dana Ortiz,dana@example.net,303-555-0142,,10")
    assert files.at("+13035550142").id == mailed.id
    assert files.one(Person, id=texted.id).merged_into_id == mailed.id
    assert counts(load(files, "Dana Ortiz,dana@example.net,303-555-0142,,10")) == (0, 0, 1)


def test_a_name_alone_matches_nobody(files):
    files.wrote_in("other@example.net", name="Dana Ortiz")
    load(files, "Dana Ortiz,dana@example.net,,,10", "Dana Ortiz,third@example.net,,,20")
    balances = [files.at(f"{who}@example.net").balance for who in ("other", "dana", "third")]
    assert balances == [None, 10, 20]


@pytest.mark.parametrize("together", [True, False])
def test_an_address_that_two_people_share_gives_neithers_record(files, together):
    rows = ["Daniel Ortiz,home@example.net,303-555-0142,,10", "Daniela Ortiz,home@example.net,303-555-0143,,20"]
    for batch in [rows] if together else [rows[:1], rows[1:]]:
        report = load(files, *batch)
    assert "home@example.net is listed for more than one person" in report.notes[0]
    for row in rows:
        assert counts(load(files, row)) == (0, 0, 1)
        assert files.at("home@example.net") is None
    assert (files.at("+13035550142").balance, files.at("+13035550143").balance) == (10, 20)


def test_whoever_wrote_from_a_shared_address_stays_a_stranger(files):
    files.wrote_in("home@example.net")
    load(files, "Dana Ortiz,home@example.net,,,10", "Luis Ortiz,home@example.net,,,20")
    assert files.at("home@example.net").as_of is None


def test_an_address_that_is_no_longer_shared_works_again(files):
    load(files, "Dana Ortiz,home@example.net,,t1,10", "Luis Ortiz,home@example.net,,t2,20")
    load(files, "Luis Ortiz,luis@example.net,,t2,20")
    assert files.at("home@example.net").name == "Dana Ortiz"


def test_a_father_and_son_with_one_name_and_one_phone_stay_two(files):
    load(files, "Luis Ortiz,old@example.net,303-555-0142,,10", "Luis Ortiz,young@example.net,303-555-0142,,20")
    assert (files.at("old@example.net").balance, files.at("young@example.net").balance) == (10, 20)


def test_a_corrected_address_no_longer_reaches_the_record(files):
    load(files, "Dana Ortiz,wrong@example.net,,t1,10")
    load(files, "Dana Ortiz,dana@example.net,,t1,10")
    assert files.at("wrong@example.net") is None
    assert files.at("dana@example.net").email == "dana@example.net"


def test_a_new_surname_is_the_same_person(files):
    load(files, "Dana Ortiz,dana@example.net,,,10")
    assert counts(load(files, "Dana Reyes,dana@example.net,,,10")) == (0, 1, 0)


def test_one_id_for_two_people_is_refused(files):
    assert "also on line 2" in files.refusal("people", HEADER + "Dana Ortiz,,,t1,\nLuis Ortiz,,,t1,")
    load(files, "Dana Ortiz,dana@example.net,,t1,10")
    assert "someone else" in files.refusal("people", HEADER + "Omar Haddad,omar@example.net,,t1,")


def test_of_a_persons_several_leases_the_current_one_counts(files):
    text = """
        name,email,unit,status,pms_id
        Dana Ortiz,dana@example.net,204,Current,t2
        Dana Ortiz,dana@example.net,101,Past,t1
    """
    files.load("people", text)
    assert (files.one(Person).unit, files.one(Person).stage) == ("204", "resident")
    assert counts(files.load("people", text)) == (0, 0, 1)


def test_rows_with_no_key_are_not_added_twice(files):
    load(files, "Dana Ortiz,,,,10", "Luis Ortiz,,,,20")
    assert counts(load(files, "Dana Ortiz,,,,15", "Luis Ortiz,,,,20")) == (0, 1, 1)


def test_the_offices_own_addresses_are_never_a_persons(files):
    report = load(files, "Sam Okafor,sam@frontrange.example,303-555-0100,,10")
    assert files.one(Person).contacts == []
    assert sum("was left out" in note for note in report.notes) == 2


def test_an_absent_column_is_left_alone_and_an_empty_cell_clears(files, frozen):
    files.load("people", "name,email,stage,blockers,balance\nDana,dana@example.net,applicant,Photo ID,10\n")
    frozen.shift(timedelta(days=2))
    files.load("people", "name,email,stage,blockers\nDana,dana@example.net,,\n")
    dana = files.one(Person)
    assert (dana.stage, dana.blockers, dana.balance, dana.as_of) == ("applicant", [], Decimal(10), date(2027, 3, 3))


def test_a_manager_cannot_reach_people_elsewhere(files):
    load(files, "Dana Ortiz,dana@example.net,,t1,10")
    files.load("staff", "name,email,role,properties\nTomás Vega,tomas@frontrange.example,manager,Aspen Flats\n")
    for row in ("Dana Ortiz,dana@example.net,,,0", "Dana Ortiz,new@example.net,,t1,0", "Eve,dana@example.net,,,0"):
        assert "ask an admin" in files.refusal("people", HEADER + row, by="tomas")
    assert "not one of your properties" in files.refusal("people", "name,property\nEve,Juniper Court", by="tomas")
    files.load("people", "name\nEve Stone\n", by="tomas")
    assert files.one(Person, name="Eve Stone").place.name == "Aspen Flats"


def test_a_new_email_beside_the_same_name_and_phone_is_the_same_person(files):
    load(files, "Dana Ortiz,old@example.net,303-555-0142,,10")
    assert counts(load(files, "Dana Ortiz,new@example.net,303-555-0142,,10")) == (0, 1, 0)
    assert files.at("old@example.net") is None


def test_a_tenant_with_no_name_is_an_error_and_not_a_vacancy(files):
    assert "Line 2: name is empty" in files.refusal("people", "name,unit,status\n,101,Current\n")


def test_a_status_is_read_under_its_other_headers_and_as_a_code(files):
    def stages(header, *said):
        rows = "".join(f"{n},Cleo {n},5/31/2026,{status}\n" for n, status in enumerate(said))
        report = files.load("people", f"Unit,Name,Lease End,{header}\n{rows}", dry_run=True)
        return [row["stage"] for row in report.rows], report.notes

    assert stages("Unit/Lease Status", "Occupied", "Applicant")[0] == ["resident", "applicant"]
    assert stages("Status", "O", "C", "Occupied-NTV", "Current (MTM)", "Pending renewal")[0] == ["resident"] * 5
    assert any('"Acct Status" was not read' in note for note in stages("Acct Status", "Past")[1])
    for doubtful in ("F", "P", "Future - Cancelled", "Current/Past"):  # future or former, past or pending
        assert f'stage "{doubtful}"' in files.refusal("people", f"name,status\nCleo,{doubtful}\n")


def test_a_roll_with_no_status_follows_each_lease(files, frozen):
    def roll(*rows):
        text = "Unit,Name,Lease From,Lease To,Move Out\n" + "\n".join(rows)
        report = files.load("people", text, property_name="Juniper")
        return [person.stage for person in files.all(Person)], report

    stages, report = roll("1,Cleo,6/1/2025,5/31/2026,", "2,Dev,6/1/2025,MTM,", "3,Eve,3/15/2027,3/14/2028,")
    assert stages == [row["stage"] for row in report.rows] == ["resident", "resident", "incoming"]
    assert "month to month, since their lease has ended: Cleo." in report.notes[0]

    files.load("people", "unit,name,stage\n1,Cleo,former\n", property_name="Juniper")
    assert roll("1,Cleo,6/1/2025,5/31/2026,")[0][0] == "former"
    frozen.shift(timedelta(days=20))
    later = ("1,Cleo,3/1/2027,2/28/2028,", "2,Dev,6/1/2025,MTM,3/10/2027", "3,Eve,3/15/2027,3/14/2028,")
    assert roll(*later)[0] == ["resident", "former", "resident"]
    assert roll("1,Cleo,3/1/2028,2/28/2029,")[0][0] == "resident"


def test_an_older_file_does_not_bring_back_an_old_balance_or_stage(files):
    text = "As of {}\nname,email,stage,balance\nDana,dana@example.net,{}\n"
    files.load("people", text.format("2/26/2027", "former,0"))
    report = files.load("people", text.format("1/26/2027", "resident,900"))
    assert (files.one(Person).stage, files.one(Person).balance, counts(report)) == ("former", 0, (0, 0, 1))
    assert "newer data" in report.notes[0]
    orders = "As of {}\nnumber,status,property\n7,{},Juniper\n"
    files.load("work-orders", orders.format("2/26/2027", "Completed"))
    assert counts(files.load("work-orders", orders.format("1/26/2027", "New"))) == (0, 0, 1)
