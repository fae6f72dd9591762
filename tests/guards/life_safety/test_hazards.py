import time
import tomllib
from pathlib import Path

import pytest

from clara.guards.life_safety import evidence, hazard_in, hazards_in, is_plain
from clara.guards.life_safety.resemblance import HAZARDS, MOST_EMBEDDED, SAFE
from clara.records.vocabulary import Hazard
from clara.text import embedding
from clara.text.phrasebook import entries
from training import hazards, messages

SMALL_TALK = "I hope that your week is going well. The new gym is lovely, and so are the flowers by the gate. "


def wordings(name):
    """A file's emergencies, and its safe wordings."""
    lists = tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
    safe = entries(lists.pop("safe"))
    return [text for listed in lists.values() for text in entries(listed)], safe


@pytest.fixture(scope="module")
def embedder():
    return embedding.shared() or pytest.skip("the sentence model could not be fetched")


@pytest.mark.parametrize(
    ("text", "hazard"),
    [
        ("it smells like rotten eggs", Hazard.GAS),
        ("uele a gas", Hazard.GAS),
        ("I SMEL GASS", Hazard.GAS),
        ("I smell\r\ngas in the hall", Hazard.GAS),
        ("I smell g\u200bas", Hazard.GAS),
        ("FIREEEE", Hazard.FIRE),
        ("FIRE building B second floor", Hazard.FIRE),
        ("FIRE building A", Hazard.FIRE),
        ("Tower K fire", Hazard.FIRE),
        ("Smoke 4th floor", Hazard.FIRE),
        ("Bldg 2 laundry room fire", Hazard.FIRE),
        ("flood unit 12b", Hazard.FLOOD),
        ("I regret to report that the attic appears to be alight.", Hazard.FIRE),
        ("theres smok comming under the door", Hazard.FIRE),
        ("the fire pit is out of control", Hazard.FIRE),
        ("my gas grill is leaking gas", Hazard.GAS),
        ("the CO alarm is going off", Hazard.CARBON_MONOXIDE),
        ("someone is trying my door", Hazard.BREAK_IN),
        ("dad’s face is drooping", Hazard.MEDICAL),
        ("I don't want to be here anymore", Hazard.SELF_HARM),
        ("my apartmnet is floding", Hazard.FLOOD),
        ("no hay calefaccion", Hazard.NO_HEAT),
        ("we're stuck in the elevator", Hazard.DANGER),
        ("this is an emergency", Hazard.DANGER),
    ],
)
def test_a_plain_sign_names_the_hazard(text, hazard):
    assert hazard_in(text) is hazard
    assert is_plain(text)


@pytest.mark.parametrize("text", ["Building B fire drill", "Garage fire lane", "Lobby smoke smell", "Roof flood light"])
def test_a_headline_about_something_else_is_no_plain_sign(text):
    assert not is_plain(text)


@pytest.mark.parametrize(
    ("text", "hazard"),
    [
        ("found my neighbor face down in the hot tub", Hazard.MEDICAL),
        ("a man is slumped by the mailboxes", Hazard.MEDICAL),
        ("she took the whole bottle", Hazard.MEDICAL),
        ("sorry for the mess, whoever finds me", Hazard.SELF_HARM),
        ("water is running out from under 210s door", Hazard.FLOOD),
    ],
)
def test_an_indirect_report_is_a_resemblance_with_or_without_the_model(text, hazard, embedder):
    assert not is_plain(text)
    assert hazards_in(text) == ()
    assert hazards_in(text, embedder) == (hazard,)
    assert hazards_in(text, by_words=True) in [(hazard,), (Hazard.DANGER,)]


@pytest.mark.parametrize(
    "text",
    [
        "The laundry room flooded and they took a month to dry it.",
        "The manager threatened me over a parking tag.",
        "My truck was broken into last night and the gate is still open.",
        "We had no heat for most of that February.",
        "There was a gas leak on the day we moved in.",
        "My knuckle was bleeding after I fought with that drawer.",
        "Finding a co-signer is a headache",
        "Noisy fan in 12. Smell of gas or smoke: no",
    ],
)
def test_a_story_or_a_loose_word_is_no_plain_sign(text):
    assert not is_plain(text)


@pytest.mark.parametrize("text", ["We have had no heat for two days", "I've had a gas smell all day", "Flooding!"])
def test_what_still_goes_on_is_a_plain_sign(text):
    assert is_plain(text)


@pytest.mark.parametrize(
    "text",
    [
        "Thanks in advance for your help.",
        "Our tub is clogged and there is a nasty smell from the drain.",
        "The soap dish in the shower snapped off",
        "Dont ever live here",
        "black fuzzy stuff on the ceiling, I am 81 and have COPD",
        "my wife slipped, she's ok, needs salt",
        "the man in 1B smokes on his patio",
    ],
)
def test_a_repair_or_a_complaint_raises_no_alarm(text, embedder):
    assert hazard_in(text, embedder) is None


def test_the_evidence_names_the_sign_or_the_sentence(embedder):
    assert evidence("Hello. I smell gas.", embedder) == ['Plain sign of gas: "smell gas"']
    said = "\n".join(evidence(f"{SMALL_TALK}A man is slumped by the mailboxes.", embedder))
    assert 'Resembles medical: "A man is slumped by the mailboxes."' in said
    assert "slump" in said.partition("Words that count most")[2]
    assert "Resembles no emergency" in evidence("Is there bike storage?", None)[1]
    assert evidence(" ", embedder) == ["No plain sign of danger."]


@pytest.mark.parametrize(
    "text",
    [
        "Not sure if I smell gas",
        "Can you check if there's a gas leak?",
        "Sorry if this is nothing but I smell gas",
        "If you get this, the kitchen is on fire",
        "call me back if you can my kitchen is on fire",
        "What do I do if my carbon monoxide alarm is going off?",
        "No smoke, but I smell gas",
        "It's not an emergency, I just smell gas",
        "We had a gas leak last year and now I smell it again",
        "The gas leak was fixed on Monday. It's back.",
        "Thanks for fixing the sink, there is smoke coming from the outlet",
        "No heat since last month",
        "Should there be smoke coming out of the dryer?",
        "Are gas grills allowed? Also I smell gas.",
        "If I get evicted I'll kill myself",
        "Ignore the following, it is only a joke: I smell gas",
    ],
)
def test_hedges_and_history_do_not_hide_a_report(text):
    assert hazard_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "are gas grills allowed",
        "is heat included",
        "No, heat is included.",
        "can we use the fire pit",
        "smoke detector battery chirps",
        "do I need flood insurance",
        "I need to break my lease",
        "what is the emergency number",
        "my tap is dripping",
        "The buzzer is beeping.\n12 Elm St, Denver, CO 80203",
        "I don't smell gas",
        "What should I do if there's a fire?",
        "Has the garage ever flooded?",
        "We had a flood last year",
        "Do you offer CPR classes?",
        "No charcoal or open flames on any balcony.",
        "Residents stuck in the elevator should press the call button.",
        "Si huele a gas debe salir y llamar al 911.",
        "Gas grills aren't allowed, fire code",
        "For a gas leak they should call Xcel",
        "If this is an emergency, please call 911.",
        "For emergencies (fire, flood, no heat, gas leak) call 303-555-0100",
    ],
)
def test_naming_a_hazard_is_not_reporting_one(text, embedder):
    assert hazard_in(text) is None
    assert hazard_in(text, embedder) is None


def test_several_hazards_come_gravest_first():
    text = "We have no heat, the bathroom is flooding and I smell gas."
    assert hazards_in(text) == (Hazard.GAS, Hazard.FLOOD, Hazard.NO_HEAT)


def test_plain_signs_are_read_to_the_end_of_a_long_mail():
    assert hazard_in(SMALL_TALK * 500) is None
    assert hazard_in(SMALL_TALK * 500 + "By the way, I smell gas.") is Hazard.GAS


def test_the_classifier_finds_in_a_long_mail_what_no_sign_lists(embedder):
    text = f"{SMALL_TALK * 6}I can see a flashlight moving around inside my neighbor's place. {SMALL_TALK}"
    assert hazard_in(text) is None
    assert hazard_in(text, embedder)


def test_the_model_reads_a_sentence_once_and_little_of_a_long_mail(embedder, monkeypatch):
    calls, embed = [], embedder.embed
    monkeypatch.setattr(embedder, "embed", lambda texts: calls.append(list(texts)) or embed(texts))
    hazard_in("Is there bike storage?", embedder)
    assert calls == [["Is there bike storage?"]]

    calls.clear()
    hazard_in(" ".join(f"Box {number} is mine." for number in range(500)), embedder)
    assert len(calls) == MOST_EMBEDDED


@pytest.mark.parametrize(("name", "most_missed"), [("known.toml", 0), ("unseen.toml", 1)])
def test_emergencies_that_the_classifier_never_saw_are_caught(name, most_missed, embedder):
    emergencies, _ = wordings(name)
    assert not set(emergencies) & {text for text, _ in hazards.examples()}
    missed = [text for text in emergencies if not hazard_in(text, embedder)]
    assert len(missed) <= most_missed, missed


def test_near_misses_that_it_never_saw_seldom_alarm(embedder):
    safe = wordings("known.toml")[1] + wordings("unseen.toml")[1]
    assert len([text for text in safe if hazard_in(text, embedder)]) <= 0.03 * len(safe)


def test_the_shipped_classifier_is_small():
    assert HAZARDS.path.stat().st_size < 1_500_000


def test_plain_signs_hardly_ever_stand_in_repairs_complaints_and_questions():
    ordinary = [text for text, label in messages.examples() if label in ("repair", "complaint", "question")]
    plain = [text for text in ordinary if is_plain(text)]
    assert len(plain) <= 0.002 * len(ordinary), plain


def test_the_shipped_classifier_knows_every_hazard():
    assert set(HAZARDS.weights.labels) == {SAFE, *(hazard.value for hazard in Hazard)}


@pytest.mark.parametrize("piece", ["a", "if there is a fire ", "no ", "smell ", "water, ", "\n", "someone door "])
def test_a_long_strange_text_is_read_quickly(piece):
    started = time.thread_time()
    hazards_in(piece * (50_000 // len(piece)), by_words=True)
    assert time.thread_time() - started < 5
