from datetime import date
from decimal import Decimal

from clara.records import Person, WorkOrder
from tests.admin.importing.files import counts

APPFOLIO_RENT_ROLL = """
    Rent Roll
    Exported On: 02/28/2027 08:15 AM
    Units: Active
    As of: 02/26/2027

    Unit,Tags,BD/BA,Tenant,Status,Sqft,Rent,Lease From,Lease To
    "-> Juniper Court - 1200 Juniper St Denver, CO 80205",,,,,,,,
    101,Voucher,2/2.00,"Ortiz, Dana",Current,900,"1,850.00",07/01/2026,06/30/2027
    102,,--/--,,Vacant-Unrented,700,,,
    2 Units,,,,50.0% Occupied,"1,600","1,850.00",,
    -> Aspen Flats - 48 Aspen Way,,,,,,,,
    3B,,1/1.00,Omar Haddad,Notice-Unrented,650,"1,400.00",04/01/2026,03/31/2027
    ,,,,,650,"1,400.00",,
    Total 3 Units,,,,66.7% Occupied,"2,250","3,250.00",,
"""

YARDI_RENT_ROLL = """
    Rent Roll
    All Properties
    As Of = 02/26/2027
    Month Year = 02/2027
    Unit,Unit Type,Unit,Resident,Name,Market,Actual,Resident,Other,Move In,Lease,Move Out,Balance
    ,,Sq Ft,,,Rent,Rent,Deposit,Deposit,,Expiration,,
    Current/Notice/Vacant Residents,,,,,,,,,,,,
    101,2x2,900,t0001,Dana Ortiz,"1,900.00","1,850.00",500.00,0.00,7/1/2026,6/30/2027,,(45.00)
    ,,,,,,35.00,,,,,,
    102,1x1,700,VACANT,VACANT,"1,500.00",0.00,0.00,0.00,,,,0.00
    103,1x1,700,MODEL,MODEL,"1,500.00",0.00,0.00,0.00,,,,0.00
    Future Residents/Applicants,,,,,,,,,,,,
    102,1x1,700,t0002,Luis Vega,"1,500.00",0.00,0.00,0.00,4/1/2027,3/31/2028,,0.00
    ,,,Total,Juniper Court(jc01),"4,900.00","1,850.00",500.00,0.00,,,,(45.00)
    Current/Notice/Vacant Residents,,,,,,,,,,,,
    3B,1x1,650,t0003,Omar Haddad,"1,400.00","1,400.00",0.00,0.00,4/1/2026,3/31/2027,,"1,400.00"
    ,,,Total Aspen Flats(af01),,"1,400.00","1,400.00",0.00,0.00,,,,"1,400.00"
    Summary Groups,,,,Square,Market,Actual,Security,Other,# Of,% Unit,% Sqft,Balance
    Occupied Units,,,,"1,550.00","3,300.00",,,,2,50.00,52.54,
"""

APPFOLIO_DIRECTORY = """
    Property Name,Unit,First Name,Last Name,Company Name,Status,Phone Numbers,Emails,Tenant Tags,Tenant Birthdate
    Juniper Court,101,Dana,Ortiz,,Current,"Office: (303) 555-0150, Mobile: (303) 555-0142",dana@example.net,Voucher,01/02/1990
    Juniper Court,B1,,,Corner Bakery,Past,,"rent@bakery.example, owner@bakery.example",,
"""  # noqa: E501


def placed(files):
    return [(person.name, person.place.name, person.unit, person.stage) for person in files.all(Person)]


def test_an_appfolio_rent_roll_is_read_by_its_groups(files):
    files.load("people", APPFOLIO_RENT_ROLL)
    assert placed(files) == [
        ("Dana Ortiz", "Juniper Court", "101", "resident"),
        ("Omar Haddad", "Aspen Flats", "3B", "resident"),
    ]
    assert {person.as_of for person in files.all(Person)} == {date(2027, 2, 26)}
    assert counts(files.load("people", APPFOLIO_RENT_ROLL)) == (0, 0, 2)


def test_a_yardi_rent_roll_names_each_property_after_its_units(files):
    files.load("people", YARDI_RENT_ROLL)
    assert placed(files) == [
        ("Dana Ortiz", "Juniper Court", "101", "resident"),
        ("Luis Vega", "Juniper Court", "102", "incoming"),
        ("Omar Haddad", "Aspen Flats", "3B", "resident"),
    ]
    dana = files.one(Person, pms_id="t0001")
    assert (dana.lease_end, dana.balance, dana.as_of) == (date(2027, 6, 30), Decimal(-45), date(2027, 2, 26))


def test_a_directory_gives_every_address_and_no_protected_detail(files):
    report = files.load("people", APPFOLIO_DIRECTORY)
    assert files.at("+13035550150").phone == "+13035550142"
    assert files.at("owner@bakery.example").name == "Corner Bakery"
    assert "Columns not read: Tenant Tags, Tenant Birthdate." in report.notes
    assert not any(secret in f"{files.everything()}{report}" for secret in ("Voucher", "1990,", "1990-"))


def test_a_rent_roll_and_a_directory_make_one_record(files):
    files.load("people", YARDI_RENT_ROLL)
    files.load("people", APPFOLIO_DIRECTORY)
    dana = files.at("dana@example.net")
    assert (dana.balance, dana.as_of) == (Decimal(-45), date(2027, 2, 26))


def test_grouped_work_orders_are_added_and_then_updated(files):
    orders = """
        Priority,Work Order Number,Job Description,Status,Vendor,Unit,Scheduled Start,PO #
        -> Juniper Court - 1200 Juniper St,,,,,,,
        Normal,4411-1,Faucet drips,{},Peak Plumbing,101,03/04/2027 at 09:00 AM,PO-7
        ,,,,,,,
        Total,,,,,,,
    """
    assert counts(files.load("work-orders", orders.format("Scheduled"))) == (1, 0, 0)
    assert counts(files.load("work-orders", orders.format("Completed"))) == (0, 1, 0)
    order = files.one(WorkOrder, number="4411-1")
    assert (order.status, order.scheduled, order.po_number) == ("Completed", date(2027, 3, 4), "PO-7")


def test_a_record_that_only_looks_like_a_total_or_a_heading_is_kept(files):
    files.load("people", "name,stage\nTotal Plumbing,vendor\nTotal Comfort,\n", property_name="juniper")
    assert [person.name for person in files.all(Person)] == ["Total Plumbing", "Total Comfort"]
    orders = "number,status,description\n#12,New,Leak\n# 13,New,Draft\n"
    assert files.load("work-orders", orders, property_name="juniper").added == 2


def test_an_active_guest_card_is_not_a_resident(files):
    files.load("people", "name,email_address,status,unit,last_activity_type\nDana,dana@example.net,Active,101,Call\n")
    assert files.at("dana@example.net").stage == "prospect"


def test_lines_are_counted_as_an_editor_shows_them(files):
    text = 'Report\n\nname,blockers,move_in\nDana,"Photo ID\nPay stub",3/1/2027\nOmar,,13/45/2027\n'
    assert 'Line 6: move_in "13/45/2027" is not a date' in files.refusal("people", text)


def test_a_row_of_data_is_never_taken_for_the_header(files):
    rows = "dana@example.net,101,resident\nomar@example.net,102,resident\n"
    for text in (rows, f"email,unit,stage\n{rows}"):
        assert 'No column is headed "name"' in files.refusal("people", text)


def test_dates_that_could_all_be_day_first_get_a_note(files):
    note = "Dates were read month first: 04/03/2027 is 2027-04-03."
    assert note in files.load("people", "name,move_in\nDana,04/03/2027\n").notes
    assert note not in files.load("people", "name,move_in\nDana,04/03/2027\nOmar,04/30/2027\n").notes


def test_a_number_that_a_spreadsheet_formatted_is_the_same_work_order(files):
    files.load("work-orders", "number,status,property\n4411,New,Juniper\n")
    assert counts(files.load("work-orders", 'number,status,property\n"4,411",New,Juniper\n')) == (0, 0, 1)


def test_an_unknown_propertys_units_do_not_pass_to_the_group_above(files):
    text = "Unit,Tenant\nJuniper Court,\n101,Dana Ortiz\nOak Park,\n101,Omar Haddad\n"
    assert 'Line 5: property "Oak Park" is not one of your properties' in files.refusal("people", text)


def test_a_name_that_only_begins_like_a_property_is_not_that_property(files):
    for name in ("Juniper Court - East", "Juniper Court (Phase 2)"):
        assert "is not one of your properties" in files.refusal("people", f"name,property\nDana,{name}\n")


def test_the_order_of_dates_is_told_wherever_they_stand(files):
    for text in ("As of 02/01/2027\nname,unit\nDana,1\n", "name,move_in\nDana,Fri 02/01/2027\n"):
        assert "Dates were read month first: 02/01/2027 is 2027-02-01." in files.load("people", text).notes
    report = files.load("people", "name,move_in,Last Paid\nDana,04/03/2027,25/02/2027\n")
    assert "is 2027-04-03. But 25/02/2027 has the day first" in report.notes[0]
