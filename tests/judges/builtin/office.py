"""A property with a few policies, and a way to write to it."""

from datetime import UTC, datetime

from clara.judges.builtin import BuiltinJudge
from clara.judges.picture import Colleague, KnownPolicy, Mail, Picture
from clara.records.vocabulary import Role, Stage
from clara.text import embedding

ROSTER = (Colleague(1, "Maya Chen", Role.LEASING), Colleague(2, "Sam Reyes", Role.MAINTENANCE))


def policy(number, question, answer="Yes.", *wordings, expired=False):
    return KnownPolicy(number, number, question, answer, wordings, expired)


BIKES = policy(1, "Is there bike storage?", "yep, $45/mo", "Is there bike storage? I have two.")
PETS = policy(2, "Do you allow pets?", "Cats and dogs are welcome, up to two per home.")
PET_DEPOSIT = policy(3, "How much is the pet deposit?", "It is $275, and refundable.")
PARKING = policy(4, "How much is parking?", "A space in the garage is $115 a month.")
LATE_FEE = policy(5, "What is the late fee?", "$50, after the 8th.")
GYM = policy(6, "Is there a fitness center?", "Yes, on the ground floor, open every day from 5 am to 11 pm.")
POOL = policy(7, "the pool closes at 9", "the pool closes at 9")
APPLYING = policy(8, "How do I apply?", "Online, at apply.example.com.")
POLICIES = (BIKES, PETS, PET_DEPOSIT, PARKING, LATE_FEE, GYM, POOL, APPLYING)


def judge():
    assert embedding.shared(), embedding.trouble()
    return BuiltinJudge()


def read(text, *, by=None, **known):
    usual = {"property_name": "Juniper Court", "stage": Stage.RESIDENT, "policies": POLICIES, "roster": ROSTER}
    mail = text if isinstance(text, Mail) else Mail(text)
    return (by or judge()).read_message(Picture(datetime(2027, 3, 1, 10, tzinfo=UTC), **usual | known), mail)


def ask(text, **known):
    (only,) = read(text, **known).asks
    return only
