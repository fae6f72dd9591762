from datetime import date, timedelta

import pytest

from clara.admin import exporting
from clara.admin.importing import homes, layout
from clara.admin.importing.rows import Row
from clara.admin.importing.scope import Scope
from clara.admin.imports import import_file, import_rows
from clara.records import Unit
from tests.admin.importing import test_layout as reports
from tests.admin.importing.files import EXAMPLES, counts, workbook

ROLL = """
    Rent Roll
    As of: 02/26/2027

    Unit,BD/BA,Tenant,Status,Sqft,Market Rent,Rent,Lease From,Lease To,Move-out
    "-> Juniper Court - 1200 Juniper St Denver, CO",,,,,,,,,
    101,2/2.00,"Ortiz, Dana",Current,"1,010","1,900.00","1,777.00",07/01/2026,06/30/2027,
    102,--/--,,Vacant-Unrented,700,"1,500.00",,,,
    103,0/1.00,,Vacant-Rented,480,"1,200.00",,,,
    104,1/1.50,Luis Vega,Notice-Unrented,700,"1,500.00","1,777.00",04/01/2026,03/31/2027,03/31/2027
    105,1/1.00,Ana Ruiz,Notice-Rented,700,"1,500.00","1,777.00",04/01/2026,03/31/2027,03/31/2027
    106,1/1.00,Bo Lee,Notice-Unrented,700,"1,500.00","1,777.00",04/01/2026,03/31/2027,
    107,1/1.00,Cy Dunn,Notice-Unrented,700,"1,500.00","1,777.00",02/01/2026,01/31/2027,01/31/2027
    108,1/1.00,Di Fox,Evict,700,"1,500.00","1,777.00",04/01/2026,03/31/2027,03/15/2027
    ,--/--,,Vacant-Unrented,,,,,,
    8 Units,,,75.0% Occupied,"5,690","12,100.00",,,,
    Total 8 Units,,,75.0% Occupied,"5,690","12,100.00",,,,
"""
LEASES = """
    Unit,Tenants,Lease Start,Lease End,Bed/Bath,Rent,Market Rent
    1,Al Old,1/1/2024,12/31/2024,2 Bed/1 Bath,900,1400
    1,Bea New,1/15/2025,1/14/2028,2 Bed/1 Bath,1000,1400
    2,Cal Gone,1/1/2025,12/31/2025,Studio/1 Bath,900,1100
    2,VACANT,,,Studio/1 Bath,,1100
    3,Dee Stays,1/1/2025,12/31/2025,1 Bed/1.5 Bath,900,1200
"""
VACANCIES = "Unit Vacancy Detail\nAs of: {}\nProperties: Juniper Court\nUnit,Unit Status,Market Rent,Available On\n"


def offered(files):
    return {unit.name: (unit.rent, unit.available_on) for unit in files.all(Unit, status="available")}


def report_of(files, day, *units):
    return files.load("units", VACANCIES.format(day) + "".join(f"{unit},Vacant-Unrented,1500,\n" for unit in units))


def test_a_rent_roll_offers_only_what_is_plainly_free_and_at_what_is_asked(files):
    report = files.load("units", ROLL)
    assert offered(files) == {"102": (1500, None), "104": (1500, date(2027, 4, 1))}
    rooms = [(unit.beds, unit.baths, unit.sqft, unit.rent) for unit in files.all(Unit)[:3]]
    assert rooms == [(2, 2, 1010, 1900), (None, None, 700, 1500), (0, 1, 480, 1200)]
    assert report.notes[0].endswith("no day ahead on which they are free: Juniper Court 106, Juniper Court 107.")
    assert [row["status"] for row in report.rows[:2]] == ["leased", "available"]
    assert counts(files.load("units", ROLL)) == (0, 0, 8)

    files.load("units", reports.APPFOLIO_RENT_ROLL)
    assert files.one(Unit, name="3B").rent is None  # the roll has only what its tenant pays


def test_yardi_names_future_residents_and_models_in_rows_of_their_own(files):
    extra = '104,Studio,500,VACANT,VACANT,"1,100.00",0.00,0.00,0.00,,,,0.00\n    Future Res'
    files.load(
        "units", reports.YARDI_RENT_ROLL.replace("Future Res", extra).replace("3/31/2027,,", "3/31/2027,3/20/2027,")
    )
    assert [(unit.place.name[0], unit.name, unit.status, unit.beds) for unit in files.all(Unit)] == [
        *(("A", "3B", "available", 1), ("J", "101", "leased", 2), ("J", "102", "leased", 1)),
        *(("J", "103", "off_market", 1), ("J", "104", "available", 0)),
    ]
    assert offered(files) == {"104": (1100, None), "3B": (1400, date(2027, 3, 21))}


def test_a_roll_with_history_gives_one_home_and_the_people_who_are_there_now(files):
    report = files.load("units", LEASES, property_name="Juniper")
    assert (offered(files), counts(report), len(report.rows)) == ({"2": (1100, None)}, (3, 0, 0), 3)
    people = files.load("people", LEASES, property_name="Juniper")
    assert [row["stage"] for row in people.rows] == ["former", "resident", "former", "resident"]


def test_each_report_replaces_the_last_and_an_older_one_changes_nothing(files, frozen):
    files.load("units", "unit,property,rent,status\n2A,Aspen,1600,available\n")
    report_of(files, "02/20/2027", 101, 102)
    report = report_of(files, "02/25/2027", 102, 103)
    assert set(offered(files)) == {"2A", "102", "103"}
    assert "No longer offered, since this file does not list them: Juniper Court 101." in report.notes

    report_of(files, "02/22/2027", 101, 104)
    undated = b"unit,property,rent,status\n102,Juniper,999,leased\n"
    import_file(files.clara, "units", "unit_vacancy-20270223.csv", undated)
    assert offered(files) == dict.fromkeys(("102", "103"), (1500, None)) | {"2A": (1600, None)}

    files.load("units", "unit,property,fees\n102,Juniper,45\n")
    assert (files.one(Unit, name="102").as_of, len(offered(files))) == (date(2027, 2, 25), 3)
    report_of(files, "03/25/2027", 102)
    assert offered(files)["102"] == (1500, date(2027, 3, 25))
    assert (files.one(Unit, name="102").as_of, files.one(Unit, name="102").fees) == (date(2027, 3, 1), 45)
    report_of(files, "03/01/2027")
    assert set(offered(files)) == {"2A"}


def test_a_roll_without_prices_never_makes_an_old_price_look_new(files, frozen):
    def roll():
        files.load("units", "Unit,Tenant,Status,Rent\n101,,Vacant-Unrented,\n", property_name="Juniper")
        return files.one(Unit).rent, files.one(Unit).as_of

    report_of(files, "02/27/2027", 101)
    assert roll() == (1500, date(2027, 2, 27))
    frozen.shift(timedelta(days=8))
    assert roll() == (None, date(2027, 3, 9))


def test_a_days_pushes_add_up_and_replace_those_of_the_day_before(files, frozen):
    for unit, days in (("101", 0), ("102", 1), ("103", 0)):
        frozen.shift(timedelta(days=days))
        import_rows(files.clara, "units", [{"unit": unit, "status": "available"}], property_name="Juniper")
    assert set(offered(files)) == {"102", "103"}


def test_what_is_unsaid_is_not_offered_and_what_is_wrong_is_named(files):
    report = files.load("units", "unit,rent,available_on\n1,900,\n2,900,Now\n", property_name="Juniper")
    assert set(offered(files)) == {"2"} and "does not say that they are free: Juniper Court 1." in report.notes[0]
    tagged = 'Unit,Tags,Available\n1,,No\n2,"Ready, Model unit",Yes\n3,Down since May,Yes\n4,Downstairs,Yes\n'
    files.load("units", tagged, property_name="Juniper")
    assert set(offered(files)) == {"4"}
    for row, cause in {
        "1,maybe,1,900": 'Line 2: status "maybe"',
        "1,vacant,lots,900": 'beds "lots"',
        "1,vacant,1,-900": 'rent "-900"',
        ",vacant,1,900": "unit is empty",
        "1,vacant,1,900\n1,vacant,1,950": "also on line 2, with another rent",
    }.items():
        assert cause in files.refusal("units", f"unit,status,beds,rent\n{row}\n", property_name="Juniper")
    assert "not one of your properties" in files.refusal("units", "unit,property\n1,Aspen Flats\n", by="maya")


def test_an_export_imports_with_no_change(files):
    files.load("units", ROLL)
    files.load("units", (EXAMPLES / "units.csv").read_bytes())
    before = files.everything()["units"]
    with files.clara.db.read() as session:
        exported = "".join(exporting.as_csv("units", exporting.rows(session, "units")))
    assert counts(files.load("units", exported.encode())) == (0, 0, len(before))
    assert files.everything()["units"] == before


@pytest.mark.parametrize(
    ("cells", "rooms"),
    [
        ({"bed_bath": "2 bd / 1.5 ba"}, {"beds": 2, "baths": 1.5}),
        ({"beds": "Studio", "baths": "1 1/2"}, {"beds": 0, "baths": 1.5}),
        ({"unit_type": "Two Bedroom Deluxe"}, {"beds": 2}),
        ({"unit_type": "jc-3x2", "beds": ""}, {"beds": 3, "baths": 2}),
        ({"unit_type": "B2"}, {}),
    ],
)
def test_rooms_are_read_as_they_are_written_and_never_from_a_code(cells, rooms):
    assert homes.rooms(Row("", cells)) == rooms


def test_a_files_kind_is_told_by_its_columns(files):
    with files.clara.db.read() as session:
        scope = Scope(session, None)
    for text, kinds in {
        ROLL: ["people", "units"],
        LEASES: ["people", "units"],
        reports.YARDI_RENT_ROLL: ["people", "units"],
        reports.APPFOLIO_DIRECTORY: ["people"],
        "Unit,First Name,Last Name,Status,Emails,Rent\n": ["people"],
        VACANCIES.format("02/26/2027"): ["units"],
        "Unit,Name,Status,Market Rent,Days Vacant\n": ["units"],
        "Unit,Work Order Number,Job Description,Status,Primary Resident\n": ["work-orders"],
        (EXAMPLES / "staff.csv").read_text(): [],
        "Invoice,Date,Vendor,Amount,Status\n": [],
        "%PDF-1.7": [],
    }.items():
        assert layout.kinds_of(text.encode(), scope) == kinds, text
    assert layout.kinds_of(workbook(Sheet=[["Unit", "Beds", "Status"], [1, 2, "Vacant"]]), scope) == ["units"]
