from dataclasses import replace
from datetime import date

import pytest

from clara.records import Staff

HEADER = "name,email,role,properties,aliases\n"


def test_the_first_admin_is_updated_rather_than_added(files):
    assert files.one(Staff, role="admin").name == "Ada Whitfield"


def test_a_roster_is_read_in_the_offices_own_words(files):
    text = """
        Employee;Work Email;Job Title;Communities;Cell;On-call?;Status;Away until
        Stone, Eve;Eve@Frontrange.example;Maintenance Tech;juniper, The Flats;(303) 555-0120;Y;Active;3/8/2027
    """
    files.load("staff", text)
    eve = files.one(Staff, email="eve@frontrange.example")
    assert (eve.name, eve.role, eve.phone) == ("Eve Stone", "maintenance", "+13035550120")
    assert (eve.on_call, eve.back_on, eve.everywhere, len(eve.properties)) == (True, date(2027, 3, 8), False, 2)


def test_a_file_without_properties_widens_nobody(files):
    files.load("staff", "name,email,role\nMaya Chen,maya@frontrange.example,accounting\n")
    maya = files.one(Staff, name="Maya Chen")
    assert (maya.role, maya.everywhere, len(maya.aliases)) == ("accounting", False, 1)


def test_a_colleague_keeps_her_place_under_a_new_address(files):
    maya = files.one(Staff, name="Maya Chen")
    files.load("staff", HEADER + "Maya Chen,m.chen@frontrange.example,leasing,Juniper,maya@frontrange.example")
    assert files.one(Staff, name="Maya Chen", email="m.chen@frontrange.example").id == maya.id


def test_a_colleague_who_once_wrote_in_is_no_longer_a_prospect(files):
    files.wrote_in("eve@frontrange.example")
    files.load("staff", HEADER + "Eve Stone,eve@frontrange.example,leasing,,")
    assert files.at("eve@frontrange.example") is None


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ada,ada@frontrange.example,leasing,,", "no active admin"),
        ("Desk,leasing@frontrange.example,leasing,,", "Clara's own mailbox"),
        ("Eve,eve@frontrange.example,leasing,,juniper@frontrange.example", "a property's address"),
        ("Eve,eve@frontrange.example,leasing,,maya@frontrange.example", "another colleague's"),
        ("Eve,eve@frontrange.example,wizard,,", 'role "wizard" is not one that Clara knows: write admin'),
        ("Eve,eve@frontrange.example,leasing,Oak Park,", '"Oak Park" is not one of your properties'),
        ("Eve,eve@frontrange.example,leasing,;,", "names no property"),
        ("Eve,,leasing,,", "email is empty"),
        ("Eve,eve@frontrange.example,leasing,,\nEve,eve@frontrange.example,manager,,", "another role"),
    ],
)
def test_a_bad_roster_is_refused_whole(files, row, cause):
    assert cause in files.refusal("staff", f"{HEADER}Ben,ben@frontrange.example,leasing,,\n{row}")


def test_a_manager_stays_within_her_properties_and_role(files):
    files.load("staff", HEADER + "Maya Chen,maya@frontrange.example,manager,Juniper Court,")
    for row in (
        "Eve,eve@frontrange.example,admin,,",
        "Eve,eve@frontrange.example,leasing,Aspen Flats,",
        "Ada,ada@frontrange.example,leasing,,",
        "Sam,sam@frontrange.example,leasing,Juniper Court,",
    ):
        assert "Line 2" in files.refusal("staff", HEADER + row, by="maya")
    files.load("staff", HEADER + "Maya Chen,maya@frontrange.example,manager,all,", by="maya")
    files.load("staff", "name,email,role\nEve,eve@frontrange.example,leasing", by="maya")
    for name in ("Maya Chen", "Eve"):
        colleague = files.one(Staff, name=name)
        assert (colleague.everywhere, [place.name for place in colleague.properties]) == (False, ["Juniper Court"])


def test_only_managers_change_the_roster(files):
    assert "Only a manager" in files.refusal("staff", HEADER + "Maya,maya@frontrange.example,manager,,", by="maya")


def test_a_calendars_address_is_kept_and_never_repeated(files):
    text = "name,email,role,calendar_url\nMaya Chen,maya@frontrange.example,leasing,{}/s3cret.ics\n"
    assert "s3cret" not in str(files.load("staff", text.format("webcal://cal.example")))
    assert files.one(Staff, name="Maya Chen").calendar_url == "https://cal.example/s3cret.ics"
    for start in ("http://cal.example", "http://127.0.0.1:5232", "file://", "https://", "https://cal.example:x"):
        message = files.refusal("staff", text.format(start))
        assert "Line 2: calendar_url" in message and "s3cret" not in message

    settings = files.clara.settings.model_copy(update={"loopback_calendars": True})
    files.clara = replace(files.clara, settings=settings)
    assert files.load("staff", text.format("http://127.0.0.1:5232")).changed == 1
    assert "calendar_url" in files.refusal("staff", text.format("http://cal.example"))
