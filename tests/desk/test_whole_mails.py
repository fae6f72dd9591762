"""The desk shows what a whole mail brings: its kind, a hold, its quoted history, and what a read-back left out."""

import pytest

from clara.records import MatterKind, Purpose
from tests.office import BIKES, IN_THE_GARAGE


@pytest.mark.parametrize(("table", "names"), [("kinds", MatterKind), ("purposes", Purpose)])
def test_every_kind_and_purpose_has_a_label(app, table, names):
    assert set(getattr(app.jinja_env.get_template("words.html").module, table)) == set(names)


def test_a_person_on_hold_is_shown_as_such_until_released(office, desk):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("HOLD")
    maya = desk(office.maya)
    pages = ["/", "/matters/1", "/people", f"/people/{office.matter.askers[0].person_id}"]
    for path in pages:
        assert "On hold" in maya.open(path).texts("//span[contains(@class, 'tag')]"), path
    assert "Lift the hold" in maya.open("/matters/1").text

    office.maya.last_mail().reply("RELEASE")
    for path in pages:
        assert "On hold" not in maya.open(path).texts("//span[contains(@class, 'tag')]"), path


def test_nothing_typed_at_the_desk_reaches_a_person_on_hold(office, desk):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply("HOLD")
    desk(office.maya).open("/matters/1").press("Send answer", text=IN_THE_GARAGE, remember=None)
    office.tick()
    assert not any("garage" in mail.text for mail in office.dana.mails)
    assert office.matter.unanswered


def test_the_matter_shows_what_a_read_back_left_out(office, desk):
    office.dana.emails(BIKES)
    office.maya.last_mail().reply(f"{IN_THE_GARAGE} Between us, the racks are rusting.")
    page = desk(office.maya).open("/matters/1")
    assert page.texts("//*[@id='left-out']/q") == ["Between us, the racks are rusting."]

    page.press("Send this")
    office.tick()
    assert IN_THE_GARAGE in office.dana.last_mail().text and "rusting" not in office.dana.last_mail().text


def test_quoted_mail_that_clara_never_saw_is_on_the_thread(office, desk):
    earlier = "On Monday, Al <al@example.net> wrote:\n> The locker was promised for March."
    office.dana.emails(f"{BIKES}\n\n{earlier}", subject="Re: Locker")
    (quote,) = desk(office.maya).open("/matters/1").texts("//details[starts-with(@id, 'quoted-')]")
    assert "The locker was promised for March." in quote


def test_a_hold_is_lifted_at_the_desk_even_once_its_matter_is_closed(office, desk):
    office.dana.emails("Is there bike storage?")
    office.maya.last_mail().reply("HOLD")
    office.at_the_desk(office.maya, "close", office.matter)
    office.dana.emails("Is there a sauna?", to="aspen@frontrange.example")
    assert "Lift the hold" not in desk(office.leo).open("/people/1").text

    lifted = desk(office.maya).open("/people/1").press("Lift the hold")
    assert "The hold is lifted" in lifted.text and "Released from hold · Maya Chen" in lifted.text
    before = len(office.dana.mails)
    office.dana.emails("How much is parking?")
    assert len(office.dana.mails) == before + 1
