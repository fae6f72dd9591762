"""Search finds what was said, and nothing that the desk would not show."""

import subprocess
from urllib.parse import urlencode

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from clara.admin import backup, erasure
from clara.app import wiring
from clara.app.web import create_app
from clara.db import Database
from clara.records import Message, Outgoing, Person
from clara.search import index, indexing, terms
from clara.search.index import Kind
from clara.settings import Settings
from tests.desk.visitor import Visitor
from tests.office import ASPEN, BIKES, IN_THE_GARAGE, JUNIPER, PARKING, Correspondent

SAUNA = "Is there a sauna?"


def search(visitor, words, page="/"):
    found = visitor.open(f"{page}?{urlencode({'q': words})}")
    assert found.status == 200
    return found


def lines(visitor, words):
    return search(visitor, words).texts("//ul[contains(@class, 'found')]//span[@class='muted']")


def finds_nothing(visitor, words):
    return not any(search(visitor, words, page).texts("//ul[contains(@class, 'list')]/li") for page in ("/", "/people"))


def test_whatever_was_said_and_whoever_said_it_is_found(office, desk):
    lucia = Correspondent(office, "Lucía Peña", "lucia.p@example.net", JUNIPER)
    office.on_file(office.omar, unit="3B", phone="(720) 555-0177")
    office.on_file(lucia, unit="112")
    office.knows(PARKING, "A carport is $75 a month.")
    office.omar.emails(BIKES, subject="Two tandems")
    office.maya.last_mail().reply("What kind of bike is it?")
    office.omar.last_mail().reply("It is a recumbent.")
    office.maya.last_mail().reply("Yes, in the cellar, $1,200 a year.")
    lucia.emails(SAUNA)
    office.dana.emails(PARKING)
    maya = desk(office.maya)

    said = ["tandem", "RECUMBENT", "cellar", "1200", "$1,200"]
    who = ["Haddad, Omar", "hadd", "3b", "unit 3-B", "#3B", "Omar@example.net", "720-555-0177", "+17205550177", "0177"]
    for words in [*said, *who, "#1", "matter 1"]:
        assert search(maya, words).titles[:1] == [BIKES], words
    for words in said + who:
        assert search(maya, words, "/people").titles == ["Omar Haddad"], words
    for words in ("Pena", "PEÑA lucia", "#112", "lucia.p@example.net"):
        assert search(maya, words).titles == [SAUNA], words
    assert search(maya, "parking", "/people").titles == ["Dana Ortiz"]  # answered, so in no matter
    assert "A carport is $75 a month." in search(maya, "carports").follow("Clara to Dana Ortiz").text
    assert "$75" in lines(desk(office.sam), "carport $75")[0]

    for words in (
        "sauna OR tandem",
        'sauna" OR "tandem',
        "sau*",
        "sauna' | 'tandem",
        "NEAR(a b)",
        "!:*&\\",
        "-",
        "a" * 9000,
    ):
        assert finds_nothing(maya, words), words
    assert all(finds_nothing(desk(office.leo), words) for words in ("tandem", "Haddad", "3b", "#1", "carport"))

    office.on_file(lucia, unit="7C")
    assert search(maya, "7c").titles == [SAUNA]


def test_policies_and_the_roster_are_searched_without_case_or_accents(office, desk):
    office.knows("¿Piden historial de CRÉDITO?", "Sí (con $40).")
    office.hires("Lucia Peña", "leasing", "Juniper Court")
    priya = desk(office.priya)
    assert search(priya, "credito si (con", "/policy").titles and not search(priya, "cr.dito", "/policy").titles
    assert search(priya, "PENA, lucía", "/setup/roster").titles == ["Lucia Peña"]


def test_what_the_desk_hides_cannot_be_guessed(office, desk, stranger):
    office.on_file(office.dana, balance="1234.50")
    office.dana.emails("What is my balance?")
    office.omar.emails("Why do I owe eighteen hundred dollars, or $1,875.25, since the flood of paperwork?")
    office.dana.emails(SAUNA, to=ASPEN)
    office.priya.tells("Remember: the zeppelin mast is closed in winter.")
    link = stranger.link_for(office.ada.address)
    token = office.all(Outgoing, Outgoing.staff_id.is_not(None))[0].token
    office.omar.emails(f"I was sent {token} and http://localhost{link} by mistake. Is there a gazebo?")

    maya, sam = desk(office.maya), desk(office.sam)
    for words in ("1234", "1,234.50", "234", "balance 50", "1875", "875 paperwork", "eighteen", "hundreds"):
        assert lines(maya, words) and finds_nothing(sam, words), words
    assert "[hidden]" in lines(sam, "paperwork")[0] and "875" not in search(sam, "paperwork").text
    assert lines(maya, "gazebo")
    for words in (token, token.removeprefix("clara-"), link.rpartition("/")[2], "sauna"):
        assert finds_nothing(maya, words), words
    assert "zeppelin mast" in search(desk(office.priya), "zeppelin").follow("Clara to Priya").text


def test_a_sisters_answer_shows_only_to_those_who_work_there(office, desk):
    office.hires("Maya Chen", "leasing", "Juniper Court; Aspen Flats")
    office.knows(BIKES, f"{IN_THE_GARAGE}\n\nAsk for the lantern.", property="Aspen Flats")
    office.dana.emails(BIKES)
    request = office.maya.last_mail()
    request.reply("note: asking around")
    reply = office.all(Message, Message.sender == office.maya.address)[0]
    with office.clara.db.write() as session:
        session.get_one(Message, reply.id).html = f"<blockquote>{request.text}</blockquote>"
    sent = office.all(Outgoing, Outgoing.text.contains("lantern"))[0]

    maya, priya = desk(office.maya), desk(office.priya)
    for path in (
        "/matters/1",
        "/people/1",
        f"/sent/{sent.id}",
        f"/messages/{reply.id}/html",
        "/setup/export/messages.csv",
    ):
        assert "lantern" in desk(office.ada).open(path).source, path
        assert not any(word in priya.open(path).source for word in ("Aspen", "garage", "lantern")), path
    assert "What should I tell Dana?" in priya.open("/matters/1").text and "lantern" in maya.open("/matters/1").text
    assert search(maya, "lantern").titles == [BIKES] and finds_nothing(priya, "lantern")


@pytest.fixture(params=["sqlite", "postgresql"])
def elsewhere(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else ""
    return Settings(home=tmp_path / "new", database_url=url)


def test_a_restored_office_is_searched_and_an_erased_person_leaves_no_word_on_disk(
    office, elsewhere, on_disk, tmp_path
):
    office.dana.emails("Where can I keep my xylophone?")
    office.omar.emails(SAUNA)
    backup.take(office.clara, tmp_path / "office.zip")
    backup.restore(elsewhere, tmp_path / "office.zip")
    clara = wiring.start(elsewhere, office.clara.judge)
    maya = Visitor(create_app(clara)).signed_in(office.maya.address)
    assert search(maya, "xylophones").titles and on_disk(clara, "xylophon")

    erasure.erase(clara, office.dana.address)
    assert not on_disk(clara, "xylophon") and not on_disk(clara, "orti")
    assert finds_nothing(maya, "xylophone") and search(maya, "sauna").titles == [SAUNA]
    clara.db.engine.dispose()


@pytest.fixture
def on_disk(request):
    def on_disk(clara, word):
        paths = [clara.settings.home]
        if clara.db.is_postgres:
            server = request.getfixturevalue("postgres")
            server._run("CHECKPOINT")
            its = sa.text("SELECT pg_relation_filepath('search_index'), pg_relation_filepath('search_index_terms')")
            with clara.db.read() as session:
                paths = [server.root / "data" / path for path in session.execute(its).one()]
        # Closing SQLite's file in this process would drop its locks on it.
        return subprocess.run(["grep", "-rqiF", word, *paths]).returncode == 0

    return on_disk


def test_an_upgrade_indexes_what_is_there_and_the_newest_matches_come_first(elsewhere):
    elsewhere.home.mkdir()
    db = Database(elsewhere)
    with db.write() as session:
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", "clara:migrations")
        command.upgrade(config, "0007")
        people = sa.Table("people", sa.MetaData(), autoload_with=session.connection())
        defaults = {c.name: Person.__table__.c[c.name].default for c in people.c}
        blank = {name: d.arg(None) if d.is_callable else d.arg for name, d in defaults.items() if d is not None}
        session.execute(sa.insert(people), [blank | {"name": "Ann Ng" if n % 300 else "Zoë Ng"} for n in range(1000)])
    db.migrate()
    with db.engine.connect() as connection:
        assert index.newest(connection, Kind.PERSON, terms.asked("ng"), None, 3) == [1000, 999, 998]
        assert index.newest(connection, Kind.PERSON, terms.asked("Ng, Zoe"), None, 3) == [901, 601, 301]
    with db.write() as session:
        session.execute(sa.update(Person).where(Person.id <= indexing.BATCH + 1).values(unit="9"))
    assert [indexing.keep_up(db), indexing.keep_up(db)] == [True, False]
    db.engine.dispose()
