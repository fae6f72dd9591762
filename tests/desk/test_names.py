"""What Clara calls people."""

import pytest

from clara.records import Person, names
from tests.office import BIKES, JUNIPER, Correspondent

CALLED = {
    'José "Pepe" Núñez, Jr.': "José",
    'Jr. José "Pepe" Núñez': "José",  # as the first release stored it
    "Núñez, José, Jr.": "José",
    "Núñez Jr., José": "José",
    "“Pepe” José Núñez III": "José",
    "Robert 'Bob' O'Neil": "Robert",
    "HADDAD, OMAR K.": "Omar",
    "de la Cruz, Ana María": "Ana",
    "Ortiz, Dana (she/her)": "Dana",
    "Dr. Priya Nair, M.D., PhD": "Priya",
    "Nair, Dr. Priya": "Priya",
    "Sra. Lucía Peña": "Lucía",
    "Mrs. Patel": "Mrs. Patel",
    "Maya Chen, Leasing Manager": "Maya",
    "Maya Chen | Front Range Homes": "Maya",
    "J. Robert Smith": "Robert",
    "T.J. Miller": "T.J.",
    "Anne-Marie D'Arcy": "Anne-Marie",
    "DeShawn": "DeShawn",
    "J. Smith": "",
    "Mr. and Mrs. Smith": "",
    "The Okafors": "",
    "dana_99": "",
    ",": "",
    "": "",
}


def test_first_names():
    assert {name: names.first_name(name) for name in CALLED} == CALLED


@pytest.mark.parametrize(
    ("written", "kept"), [('José "Pepe" Núñez, Jr.', 'José "Pepe" Núñez, Jr.'), ("Núñez, José Jr.", "José Núñez, Jr.")]
)
def test_mail_to_and_about_someone_uses_their_first_name(office, written, kept):
    office.imports("staff", {"name": "Dr. Maya Chen, CPM", "email": office.maya.address, "role": "leasing"})
    jose = Correspondent(office, written, "jose@example.net", JUNIPER)
    jose.emails(BIKES)
    assert office.all(Person)[0].name == kept
    assert jose.last_mail().text.startswith("Hi José,")
    request = office.maya.last_mail().text
    assert request.startswith("Maya, ") and "What should I tell José?" in request
