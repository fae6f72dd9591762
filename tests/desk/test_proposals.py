import io

from clara import documents
from clara.judges.readings import Lesson
from clara.records import Audience, Policy, PolicyVersion, Property, Standing
from clara.teaching import writer

PAGE = "/policy/proposals"
HANDBOOK = b"""# Handbook
## Quiet hours
Quiet hours are from 10 pm to 7 am every day.
## Parking
A garage space is $75 a month.
## Families
Families with children may rent only on the ground floor.
"""


def uploads(visitor, content=HANDBOOK, name="Handbook.md"):
    return visitor.open(PAGE).press("Read", file=(io.BytesIO(content), name))


def test_a_manager_drops_in_a_handbook_and_later_its_new_edition(office, desk):
    priya = desk(office.priya)
    page = uploads(priya)
    assert "3 proposed" in page.text
    assert "Handbook.md, Parking A garage space is $75 a month." in page.text
    apart = page.follow("Set apart")
    assert "ground floor" in apart.text
    assert apart.texts("//article//button") == ["Reject", "Save and approve"]
    assert priya.open("/policy").texts("//a[contains(@href, 'proposals')]") == ["Proposals 3"]
    assert not office.policies

    another_tab = priya.open(PAGE)
    assert "Approved 2" in page.press("Approve all").text
    assert "Nothing was left" in another_tab.press("Approve all").text
    assert "decided already" in page.press("Reject").text
    assert "Approved by Priya Nair" in priya.open(f"/policy/{office.policies[0].policy_id}").text

    changed = uploads(priya, HANDBOOK.replace(b"$75", b"$90"))
    assert "It would replace: A garage space is $75 a month." in changed.text
    changed.press("Save and approve", text="A garage space is $95 a month.")
    assert [each.answer for each in office.policies if "garage" in each.answer] == ["A garage space is $95 a month."]
    assert "Nothing to approve" in apart.press("Reject").text


def test_an_old_page_approves_nothing_that_it_did_not_show(office, desk):
    priya = desk(office.priya)
    page = uploads(priya, b"## Parking\nA garage space is $75 a month.")
    assert "Not approved" in page.press("Save and approve", text="We do not rent to families with children.").text
    assert "has changed" in page.press("Approve").text
    uploads(priya, b"## Quiet hours\nQuiet hours are from 10 pm to 7 am every day.", "Noise.md")
    page.press("Approve all")
    assert not office.policies


def test_refusals_say_what_to_do(office, desk):
    priya = desk(office.priya)
    assert "larger than 25 MB" in uploads(priya, b"a" * (documents.MAX_BYTES + 1)).text
    assert "It is empty" in uploads(priya, b"").text
    assert "Choose from" in priya.open(PAGE).press("Read").text


def test_others_only_read(office, desk):
    uploads(desk(office.priya))
    first, maya, nora = office.all(PolicyVersion)[0], desk(office.maya), desk(office.nora)
    assert "$75" in maya.open(PAGE).text
    assert not maya.open(PAGE).texts("//main//button")
    for path in (PAGE, f"{PAGE}/all", f"{PAGE}/{first.id}"):
        sent = {"property": first.property_id, "action": "approve", "newest": 99}
        assert maya.post(path, **sent).status_code == 403
        assert nora.post(path, **sent).status_code == 404
    assert not office.policies


def test_seven_hundred_proposals_come_a_page_at_a_time(office, desk):
    (place,) = office.all(Property, Property.name == "Juniper Court")
    with office.clara.db.write() as session:
        for n in range(700):
            lesson = Lesson(f"Locker {n}?", f"Locker {n} is $5.", Audience.PUBLIC)
            session.add(Policy(property_id=place.id, versions=[writer.proposal(place, lesson, "List", lesson.answer)]))
    page = desk(office.priya).open(PAGE)
    page = page.follow("Next")
    assert len(page.texts("//article")) == 30
    assert "Page 2" in page.press("Reject").text
    assert len(office.all(PolicyVersion, PolicyVersion.standing == Standing.PROPOSED)) == 699
