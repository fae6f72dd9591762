import csv
from io import BytesIO

from clara.records import Mode, Person, Property, Role, Staff

BIKES = "Is there bike storage?"


def test_a_property_is_changed_and_a_bad_value_is_named(office, desk):
    form = desk(office.priya).open("/setup").follow("Juniper Court")
    refused = form.press("Save", office_hours="whenever")
    assert refused.status == 422 and 'office hours "whenever"' in refused.text

    form.press("Save", office_hours="Mon-Sat 8-18", breach_days="1", mode="supervised", closed_on_holidays=None)
    place = office.all(Property)[0]
    assert (place.office_hours, place.breach_days, place.mode) == ("Mon-Sat 8-18", 1, Mode.SUPERVISED)
    assert (place.closed_on_holidays, place.phone, place.timezone) == (False, "+13035550100", "America/Denver")


def test_adding_never_overwrites(office, desk):
    ada = desk(office.ada)
    again = ada.open("/setup/properties/new").press(
        "Save", name="juniper court", state="TX", timezone="America/Chicago"
    )
    assert again.status == 422 and office.all(Property)[0].state == "CO"
    again = ada.open("/setup/roster/new").press("Save", name="M", email=office.maya.address, properties="2")
    assert again.status == 422 and office.all(Staff)[1].name == "Maya Chen"


def test_no_property_ticked_does_not_mean_all(office, desk):
    refused = desk(office.ada).open("/setup/roster/new").press("Save", name="Zoe Li", email="zoe@frontrange.example")
    assert "choose at least one property" in refused.text


def test_a_manager_gives_no_more_access_than_she_has(office, desk):
    zoe = {"name": "Zoe Li", "email": "zoe@frontrange.example", "active": "yes", "properties": ["1", "2"]}
    priya = desk(office.priya)
    assert priya.post("/setup/roster/new", role="admin", **zoe).status_code == 422
    priya.post("/setup/roster/new", role="leasing", everywhere="yes", **zoe)
    added = office.all(Staff, load=[Staff.properties])[-1]
    assert (added.role, added.everywhere, [p.name for p in added.properties]) == (
        Role.LEASING,
        False,
        ["Juniper Court"],
    )


def test_a_colleague_keeps_her_place_under_a_new_address(office, desk):
    desk(office.priya).open("/setup/roster").follow("Maya").press(
        "Save", email="m.chen@frontrange.example", on_call="yes"
    )
    (maya,) = office.all(Staff, Staff.name == "Maya Chen")
    assert (maya.email, maya.on_call, maya.phone) == ("m.chen@frontrange.example", True, "+13035550101")


def test_going_away_moves_ones_matters(office, desk):
    office.dana.emails(BIKES)
    assert "You are away until Mar 8" in desk(office.maya).open("/setup").press("Set", back_on="2027-03-08").text
    office.tick()
    assert office.matter.owner.name == "Priya Nair"


def test_one_switch_pauses_a_managers_properties_and_gives_each_its_mode_back(office, desk):
    paused = desk(office.priya).open("/setup").press("Pause at all my properties")
    assert [place.is_off for place in office.all(Property)] == [True, False]
    assert "Clara is paused at Juniper Court" in desk(office.maya).open("/").text
    paused.press("Resume")
    assert [(place.mode, place.is_off) for place in office.all(Property)] == [(Mode.LIVE, False)] * 2


def test_resuming_leaves_off_what_was_off(office, desk):
    office.sets(mode="off")
    desk(office.ada).open("/setup").press("Pause at all my properties").press("Resume")
    assert [place.mode for place in office.all(Property)] == [Mode.OFF, Mode.LIVE]


def test_a_preview_saves_nothing_and_a_bad_file_names_its_line(office, desk):
    def file(text):
        return BytesIO(text.encode()), "people.csv"

    form, good = desk(office.priya).open("/setup/files"), 'Name,Email\n"Ortiz, Dana",dana@example.net\n'
    preview = form.press("Preview", file=file(good))
    assert "1 to add" in preview.text and "Dana Ortiz" in preview.text and not office.all(Person)
    assert "Line 3" in form.press("Preview", file=file(f"{good}Omar,not-an-address\n")).text
    assert "1 added" in preview.press("Import", file=file(good)).text


def test_an_export_holds_the_managers_properties_and_no_formula(office, desk):
    office.dana.emails("=1+1 is there a sauna?")
    office.tess.emails(BIKES)
    exported = desk(office.priya).open("/setup/export/messages.csv").source.removeprefix("\ufeff")
    rows = list(csv.DictReader(exported.splitlines()))
    assert {row["property"] for row in rows} == {"Juniper Court"} and rows[0]["text"].startswith("'=1+1")


def test_only_a_post_saves(office, desk):
    desk(office.priya).client.head("/setup/properties/1?state=TX&timezone=Central")
    assert office.all(Property)[0].state == "CO"


def test_a_colleague_changes_name_and_address_together_and_her_calendar_stays_unseen(office, desk):
    def form():
        return desk(office.priya).open("/setup/roster").follow("Maya")

    form().press("Save", calendar_url="https://cal.example/s3cret.ics")
    assert "s3cret" not in form().source
    assert form().press("Save", email=office.priya.address).status == 422
    form().press("Save", name="Maya Ortiz", email="m.ortiz@frontrange.example")
    (maya,) = office.all(Staff, Staff.name.startswith("Maya"))
    assert (maya.name, maya.email) == ("Maya Ortiz", "m.ortiz@frontrange.example") and maya.calendar_url
    form().press("Save", no_calendar="yes")
    assert not office.all(Staff, Staff.calendar_url != "")


def test_a_property_is_renamed_and_its_chat_stays_where_it_was(office, desk):
    priya = desk(office.priya)
    priya.open("/setup").follow("Juniper Court").press("Save", name="The Grove", tour_hours="Sat 10-2")
    place = office.all(Property)[0]
    assert (place.name, place.tour_hours, len(office.all(Property))) == ("The Grove", "Sat 10-2", 2)
    assert "The Grove" in priya.open("/chat/juniper-court").text


def test_a_preview_puts_a_hold_before_any_number_of_notes_and_takes_homes(office, desk):
    rows = "".join(f"What is the code for gate {n}?,The gate code is 44{n:02}.\n" for n in range(24))
    policies = f"question,answer\n{rows}Who may rent?,No children allowed.\n"
    form = desk(office.priya).open("/setup/files")
    text = form.press("Preview", kind="policies", file=(BytesIO(policies.encode()), "p.csv")).text
    assert text.index("Line 26 (Juniper Court): held") < text.index("Line 2 (") < text.index("Line 25 (")
    homes = BytesIO(b"Unit,BD/BA,Status\n101,2/1.00,Vacant-Unrented\n")
    assert "1 to add" in form.press("Preview", kind="units", file=(homes, "u.csv")).text
