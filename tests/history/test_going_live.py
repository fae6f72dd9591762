"""At go-live the manager hears once of the mail that nobody answered, and may hand it over."""

import pytest

from clara.records import MatterKind, Mode, Outgoing
from tests.app.commands.test_import_export import run
from tests.history.old_mail import connected, thread
from tests.mailbox.ways import over
from tests.office import ASPEN, BIKES, IN_THE_GARAGE, PARKING

pytestmark = over("graph")
GAS = "I smell gas in my kitchen"


@pytest.fixture
def live(office, way):
    thread(way, BIKES, days=2)
    thread(way, PARKING, who="Omar Haddad", days=3)
    thread(way, GAS, who="Ivo Marsh", days=9)
    thread(way, "Is there a pool?", "Yes.", "Thank you!", who="Una Bell")
    thread(way, "Is there a gym?", who="Rex Ford", days=20)
    thread(way, "Is there a sauna?", who="Tess Walker", to=ASPEN)
    return connected(office, way)


def test_each_manager_gets_one_list_of_their_own_and_nobody_else_hears(live):
    live.waits(hours=1)
    (hers,), (noras,) = live.priya.mails, live.nora.mails
    assert "1. MAY BE AN EMERGENCY. Ivo Marsh" in hers.text and "2. Dana Ortiz" in hers.text and "3. Omar" in hers.text
    assert not any(word in hers.text for word in ("Una", "gym", "sauna")) and "sauna" in noras.text
    assert (len(live.outbox), live.matters) == (2, [])


def test_only_what_is_named_is_taken_and_only_once(live):
    listed = live.priya.last_mail()
    for unclear in ("Take all but 1", "don't take 2", "TAKE 2, 7"):
        listed.reply(unclear)
        assert "taken nothing" in live.priya.last_mail().text
        live.waits(minutes=10)
    assert live.matters == []

    live.priya.last_mail().reply("Take 2-3 please\n\nThanks,\nPriya")
    assert "taken 2 and 3" in live.priya.last_mail().text
    assert [(matter.owner.name, matter.breached_at) for matter in live.matters] == [("Maya Chen", None)] * 2
    next(mail for mail in live.maya.mails if BIKES in mail.text).reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in live.dana.last_mail().text

    listed.reply("TAKE 2")
    assert "left 2" in live.priya.last_mail().text and len(live.matters) == 2


def test_an_old_emergency_that_is_handed_over_pages(live):
    live.priya.last_mail().reply("TAKE ALL")
    assert [matter.kind for matter in live.matters].count(MatterKind.EMERGENCY) == 1
    assert GAS in live.sam.last_mail().text


def test_so_does_one_that_is_only_in_what_it_quotes_unless_that_was_answered(office, way):
    below = "On Mon, Feb 1, 2027 at 9:00 AM Pia Moss <pia@example.net> wrote:\n> "
    thread(way, f"See what my neighbour says.\n\n{below}{GAS}", subject="Re: Next door", days=2)
    thread(way, "There is smoke coming from my outlet", "+Any news?", who="Ivo Marsh", days=14.02)
    thread(way, "My bathroom is flooding", "A plumber has been.", BIKES, who="Omar Haddad", days=3)
    live = connected(office, way)
    listed = live.priya.last_mail()
    assert listed.text.count("MAY BE AN EMERGENCY") == 2 and "3. Omar" in listed.text and live.matters == []
    listed.reply("TAKE ALL")
    assert sorted(matter.hazard for matter in live.matters if matter.hazard) == ["fire", "gas"]
    assert any(GAS in page.text for page in live.sam.mails)


def test_another_propertys_manager_can_hand_nothing_over(live):
    live.priya.last_mail().reply("TAKE ALL", by=live.nora, proof="pass", quote=False)
    assert live.matters == []


def test_there_is_no_mail_when_everything_was_answered(office, way):
    thread(way, BIKES, IN_THE_GARAGE)
    assert connected(office, way).outbox == []


def test_a_property_that_is_off_gets_its_list_when_it_goes_live(office, way):
    thread(way, BIKES)
    office.sets(mode=Mode.OFF)
    office.tick()
    assert way.carried == []
    assert len(connected(office, way).priya.mails) == 1


def test_an_erased_person_is_gone_from_the_list(live):
    run("erase", live.omar.address)
    assert not any(PARKING in row.text or "Omar" in row.text for row in live.all(Outgoing))
