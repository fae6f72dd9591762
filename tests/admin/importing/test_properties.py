import pytest

from clara.records import PolicyVersion, Property
from tests.admin.importing.files import counts


@pytest.mark.parametrize(
    ("state", "zone", "stored"),
    [
        ("Colorado", "Mountain", ("CO", "America/Denver")),
        ("co", "(UTC-07:00) Mountain Time (US & Canada)", ("CO", "America/Denver")),
        ("N.Y.", "america/new york", ("NY", "America/New_York")),
        ("TX", "US/Central", ("TX", "America/Chicago")),
        ("Arizona", "MST", ("AZ", "America/Phoenix")),
    ],
)
def test_states_and_time_zones_are_read_as_people_write_them(files, state, zone, stored):
    files.load("properties", f"Property Name,State,Time Zone\nO'Brien Peña Lofts,{state},{zone}\n")
    place = files.one(Property, slug="obrien-pena-lofts")
    assert (place.state, place.timezone) == stored
    assert (place.mode, place.office_hours) == ("supervised", "Mon-Fri 9-17")


def test_a_second_file_changes_only_what_it_holds(files):
    report = files.load("properties", "name,state,timezone,mode,breach_days\nJuniper Court,CO,Mountain,Live,1\n")
    place = files.one(Property, slug="juniper-court")
    assert (place.mode, place.breach_days, place.aliases, counts(report)) == ("live", 1, ["Juniper"], (0, 1, 0))


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("office_hours", "whenever", "Mon-Fri 9-17"),
        ("tour_hours", "whenever", "Mon-Fri 9-17"),
        ("tour_minutes", "0", "from 5 to 240"),
        ("mode", "auto", "supervised, live or off"),
        ("breach_days", "9", "must be more than breach_days"),
        ("pass_days", "0", "whole number"),
        ("email", "maya@frontrange.example", "a colleague's"),
        ("email", "aspen@frontrange.example", "another property's"),
    ],
)
def test_a_bad_setting_is_named_by_its_line(files, column, value, cause):
    message = files.refusal("properties", f"name,state,timezone,{column}\nOak Park,CO,Mountain,{value}\n")
    assert "Line 2" in message
    assert cause in message


def test_an_offset_is_not_a_time_zone(files):
    assert "America/Denver" in files.refusal("properties", "name,state,timezone\nOak Park,CO,UTC-7\n")


def test_a_manager_changes_only_her_own_properties(files):
    files.load("staff", "name,email,role\nMaya Chen,maya@frontrange.example,manager\n")
    for name in ("Aspen Flats", "Oak Park"):
        assert "ask an admin" in files.refusal("properties", f"name,state,timezone\n{name},CO,Central\n", by="maya")
    assert files.load("properties", "name,state,timezone\nJuniper Court,CO,Central\n", by="maya").changed == 1


def test_hours_may_have_a_break_and_an_empty_cell_ends_tours(files):
    header = "name,state,timezone,office_hours,tour_hours,tour_minutes\nElm Yard,CO,Mountain,"
    files.load("properties", header + '"Mon-Fri 9-12, 13-17",Sat 10-2,45 min\n')
    elm = files.one(Property, slug="elm-yard")
    assert (elm.tour_hours, elm.tour_minutes) == ("Sat 10-2", 45)
    assert files.one(PolicyVersion, property_id=elm.id).answer == (
        "The office is open Monday to Friday from 9:00 am to 12:00 pm and from 1:00 pm to 5:00 pm."
    )
    files.load("properties", header + ",,\n")
    elm = files.one(Property, slug="elm-yard")
    assert (elm.office_hours, elm.tour_hours, elm.tour_minutes) == ("Mon-Fri 9-12, 13-17", "", 45)


def test_a_renamed_property_keeps_its_chat_and_its_old_name_adds_no_twin(files):
    text = "name,former_name,state,timezone\n{},CO,Mountain\n"
    assert counts(files.load("properties", text.format("The Grove,Juniper Court"))) == (0, 1, 0)
    assert counts(files.load("properties", text.format("The Grove,Juniper Court"))) == (0, 0, 1)
    assert files.one(Property, slug="juniper-court").name == "The Grove"
    assert files.load("people", "name,property\nDana,Juniper Court\n").rows[0]["property"] == "The Grove"
    assert "another name of The Grove" in files.refusal("properties", text.format("Juniper Court,"))
    assert "another property's" in files.refusal("properties", text.format("Aspen Flats,The Grove"))
    assert "not a property's name" in files.refusal("properties", text.format("Oak Park,Elm Yard"))

    files.load("properties", "name,state,timezone,aliases\nThe Grove,CO,Mountain,\nJuniper Court,CO,Mountain,\n")
    assert files.one(Property, name="Juniper Court").slug == "juniper-court-2"
