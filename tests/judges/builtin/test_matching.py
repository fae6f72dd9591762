import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from clara.admin import imports
from clara.judges.builtin.matching import Index, nearness, repeats, topic_of
from clara.judges.readings import Lesson
from clara.records import Audience, Stage
from clara.text import embedding
from clara.text.vectors import Vectors, in_home
from tests.judges.builtin.office import (
    APPLYING,
    BIKES,
    GYM,
    LATE_FEE,
    PARKING,
    PET_DEPOSIT,
    PETS,
    POLICIES,
    POOL,
    policy,
)


def index(*policies):
    assert embedding.shared(), embedding.trouble()
    return Index(policies or POLICIES, embedding.shared())


def statement(text):
    return Lesson(text, text)


class Counting:
    """The sentence model, noting what it is asked to read."""

    def __init__(self):
        self.read, self.knows = set(), embedding.shared().knows

    def embed(self, texts):
        self.read.update(texts)
        return embedding.shared().embed(texts)


@pytest.mark.parametrize(
    ("taught", "asked"),
    [
        ("Is there bike storage?", "IS THERE BIKE STORAGE"),
        ("Is there bike storage?", "is there bike storag"),
        ("Is there bike storage?", "Do you have bicycle storage?"),
        ("Is there bike storage?", "Could you let me know whether there is bike storage?"),
        ("Is there a car wash?", "is there a carwash"),
        ("Are electric scooters allowed?", "are electric scooters ok"),
        ("Do you allow pets?", "Can I have a pet?"),
        ("How do I get on the waitlist?", "how can i get on the wait list"),
        ("How much is the pet deposit?", "¿Cuánto es el depósito por mascota?"),
    ],
)
def test_a_question_in_nearly_the_same_words_is_the_same_question(taught, asked):
    known = policy(1, taught)
    assert index(known).settling(asked) == [known]
    assert index(known).asking_the_same(Lesson(asked, "No.")) == known
    assert repeats(asked, taught, embedding.shared())


@pytest.mark.parametrize("answer", ["Yes.", "Yes, the office has the details."])
@pytest.mark.parametrize(
    ("taught", "asked"),
    [
        ("Are cats allowed?", "Are dogs allowed?"),
        ("How much is the pet deposit?", "How much is the pet rent?"),
        ("How much is the pet deposit?", "How much is the deposit?"),
        ("How much is the deposit?", "How much is the pet deposit?"),
        ("Can guests use the pool?", "Can residents use the pool?"),
        ("Can residents use the pool?", "Can guests use the pool?"),
        ("Can I have 2 dogs?", "Can I have 3 dogs?"),
        ("Can I have one dog?", "Can I have two dogs?"),
        ("Can I apply with a cosigner?", "Can I apply without a cosigner?"),
        ("Which breeds are allowed?", "Which breeds are not allowed?"),
        ("Which breeds aren't allowed?", "Which breeds are allowed?"),
        ("Is the deposit refundable?", "Is the deposit nonrefundable?"),
        ("Can I have a grill?", "Is there a grill?"),
        ("Can I paint the walls?", "Do I have to paint the walls?"),
        ("Can I paint the walls?", "Will you paint the walls?"),
        ("When does the pool open?", "When does the pool close?"),
        ("Is the office open on Saturday?", "Is the office open on Sunday?"),
        ("Can I move in before the 1st?", "Can I move in after the 1st?"),
        ("Can I move from a studio to a one bedroom?", "Can I move from a one bedroom to a studio?"),
        ("Can I wash my car here?", "Can I wash my cart here?"),
        ("How much is the garage door opener?", "How much is the garage?"),
        ("Can I pay rent by credit card?", "Can I pay rent by debit card?"),
        ("Is there a hot tub?", "Is there a sauna?"),
        ("Is parking free?", "Is parking available?"),
        ("Is there a fee for the gym?", "Is there a gym?"),
        ("Is parking included?", "Is there parking?"),
        ("Is there parking?", "Is there extra parking?"),
        ("Do you accept cosigners?", "Do you require cosigners?"),
        ("Can I pick up my keys early?", "Can someone else pick up my keys early?"),
        ("Do you pay for water?", "Do I pay for water?"),
        ("Can I use your grill?", "Can I use my grill?"),
        ("Can I have 2 dogs and 1 cat?", "Can I have 1 dog and 2 cats?"),
        ("How much is covered parking?", "How much is garage parking?"),
    ],
)
def test_a_question_that_differs_in_one_thing_goes_to_staff(taught, asked, answer):
    known = index(policy(1, taught, answer))
    assert known.settling(taught)
    assert not known.settling(asked)
    assert not known.asking_the_same(Lesson(asked, "No."))
    assert not repeats(asked, taught, embedding.shared())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Is the pet deposit refundable?", PET_DEPOSIT),
        ("How much is bike storage?", BIKES),
        ("What time does the pool close?", POOL),
        ("how much is the late fee", LATE_FEE),
    ],
)
def test_a_policy_answers_free_wording_that_it_covers(text, expected):
    assert index().settling(text) == [expected]


@pytest.mark.parametrize(
    ("text", "closest"),
    [
        ("does the gym have a squat rack", GYM),
        ("How much is valet parking?", PARKING),
        ("do late fees show up on a rental reference", LATE_FEE),
        ("What do I need to apply?", APPLYING),
        ("when does the pool open", POOL),
        ("¿aceptan iguanas como mascota?", PETS),
        ("refund the pet deposit", PET_DEPOSIT),
    ],
)
def test_a_policy_that_leaves_something_out_is_only_suggested(text, closest):
    assert index().settling(text) == []
    assert closest in index().closest(text)


@pytest.mark.parametrize("text", ["Can I paint my walls?", "who won the game last night", "", "?!"])
def test_nothing_is_suggested_on_a_subject_with_no_policy(text):
    assert index().closest(text) == index().settling(text) == []


def test_a_property_with_no_policies_matches_nothing():
    empty, lesson = Index((), embedding.shared()), Lesson(BIKES.question, "No.")
    assert empty.closest(BIKES.question) == empty.settling(BIKES.question) == []
    assert empty.asking_the_same(lesson) is empty.rival_of(lesson) is None


def test_a_vendor_is_shown_the_vendors_policy_first():
    guests, vendors = policy(1, "Where do guests park?", "Lot A."), policy(2, "Where do vendors park?", "Lot B.")
    assert index(guests, vendors).closest("where can we park", Stage.VENDOR)[0] == vendors


@pytest.mark.parametrize(
    ("story", "known", "answered"),
    [
        ("I ride a motorcycle.", PARKING, False),
        ("I have a pit bull.", PETS, False),
        ("I have a service dog.", PET_DEPOSIT, False),
        ("We are moving from Ohio next month.", BIKES, True),
        ("I toured last week and really liked the place.", PARKING, True),
        ("I have two.", BIKES, True),
    ],
)
def test_a_story_that_narrows_the_question_sends_it_to_staff(story, known, answered):
    assert index().settling(known.question, story) == [known] * answered


@pytest.mark.parametrize("asked", ["How much is the deposit?", "How much is the key deposit?", "How much is pet rent?"])
def test_one_price_is_not_given_for_another(asked):
    assert not index().settling(asked)


def test_a_bare_yes_fits_only_its_own_question():
    assert not index(policy(1, "Is there a pet deposit?", "Yes, there is.")).settling("What is the pet deposit?")
    assert index(policy(1, "Is there a pet deposit?", "Yes, it is $275.")).settling("What is the pet deposit?")


def test_a_learned_wording_is_answered_unless_it_names_no_subject():
    text = "where can my two-wheeler sleep at night"
    assert not index().settling(text)
    learned = index(replace(BIKES, wordings=(text, "how much is it?")))
    assert learned.settling(text.upper())
    assert not learned.repeated("How much is it?")


def test_each_question_of_a_policy_with_several_is_answered():
    both = policy(1, "Is there a sauna? When is yoga?", "No sauna. Yoga is at 6.")
    assert Index((both,), None).settling("when is yoga") == [both]


def test_every_audiences_answer_comes_back_newest_first():
    theirs = replace(BIKES, id=20, version_id=20, answer="The code is 4471.", audience=Audience.RESIDENTS, wordings=())
    for asked in (BIKES.question, BIKES.wordings[0], "Do you have bicycle storage?"):
        assert index(*POLICIES, theirs).settling(asked) == [theirs, BIKES]


def test_without_the_model_only_exact_repeats_are_answered():
    plain = Index(POLICIES, None)
    assert plain.settling("is there BIKE storage") == [BIKES]
    assert plain.settling("Do you have bicycle storage?") == []
    assert plain.closest("Do you have bicycle storage?") == [BIKES]


@pytest.mark.parametrize(
    ("old", "new", "replaces"),
    [
        ("the pool closes at 9", "The pool closes at 10pm.", True),
        ("Parking is $50 a month.", "Parking is now $1,075 a month", True),
        ("Rent is due on the 1st.", "Rent is due on the 3rd.", True),
        ("the pool closes at 9", "The pool opens at 9", False),
        ("A 1 bedroom is $1,200.", "A 2 bedroom is $1,500.", False),
        ("Building 2 has a gym.", "Building 3 has a gym.", False),
        ("The 1st floor laundry takes cards.", "The 2nd floor laundry takes cards.", False),
    ],
)
def test_a_statement_with_a_new_figure_replaces_the_old_one(old, new, replaces):
    assert bool(index(policy(1, old, old)).asking_the_same(statement(new))) is replaces


@pytest.mark.parametrize(
    ("lesson", "rival"),
    [
        (statement("a spot in the lot now runs $90"), PARKING),
        (Lesson("What does a spot in the lot run?", "$90 a month."), PARKING),
        (Lesson("How much is covered parking?", "$75 a month."), PARKING),
        (statement("Late rent now costs $75"), LATE_FEE),
        (statement("The gym is closed until June"), GYM),
        (Lesson("How much is the application fee?", "$50."), None),
        (Lesson("How much is pet rent?", "$35 a month."), None),
        (Lesson("What are the quiet hours?", "10 pm to 7 am."), None),
    ],
)
def test_a_lesson_casts_doubt_only_on_a_policy_on_its_subject(lesson, rival):
    assert index().rival_of(lesson) == rival


@pytest.mark.parametrize("text", ["anywhere to keep my bicycle?", "¿dónde puedo guardar mi bici?"])
def test_a_question_has_a_topic_with_or_without_the_model(text):
    assert {topic_of(text, embedder)[0].name for embedder in (embedding.shared(), None)} == {"bike_storage"}


def test_one_question_embeds_few_of_many_policies_and_a_restart_none(tmp_path):
    many = (*(policy(n, f"What is rule {n}?", f"See page {n}.") for n in range(10, 2000)), BIKES)
    for most in (2 * nearness.SHORTLIST + 1, 1):
        nearness.entry_of.cache_clear()
        model = Counting()
        assert Index(many, model, in_home(tmp_path)).closest("anywhere for my bike?") == [BIKES]
        assert len(model.read) == most


def test_an_import_stores_its_policies_vectors_and_none_of_their_text(office):
    rows = [{"question": GYM.question, "answer": GYM.answer}]
    imports.import_rows(office.clara, "policies", rows, property_name="Juniper Court")
    home = office.clara.settings.home
    assert len(in_home(home).kept(nearness.entry_of(GYM.question, GYM.answer).texts)) == 2
    assert b"fitness" not in (home / "vectors.db").read_bytes()


@pytest.mark.parametrize("fault", ["no folder", "a folder", "locked", "no database", "short", "zeros"])
def test_a_store_that_fails_costs_only_time(tmp_path, fault):
    model, path, texts = embedding.shared(), tmp_path / "vectors.db", [GYM.question, BIKES.question]
    Vectors(path).of(texts[:1], model)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        if fault == "locked":
            other.execute("BEGIN IMMEDIATE")
        elif fault == "no database":
            path.write_bytes(b"not a database" * 100)
        elif fault in ("short", "zeros"):
            other.execute("UPDATE vectors SET vector = zeroblob(?)", [7 if fault == "short" else 4 * embedding.WIDTH])
        else:
            path = tmp_path if fault == "a folder" else tmp_path / "gone" / "vectors.db"
        assert np.array_equal(Vectors(path).of(texts, model), model.embed(texts))
    if fault in ("no database", "short", "zeros"):
        assert len(Vectors(path).kept(texts)) == 2
