"""A turn decides with no lock held, so what it read may change before it acts."""

from dataclasses import replace

from clara.decisions import actions
from clara.loop.appliers.applying import apply
from clara.records import Usage
from clara.records.usage import ModelCall
from tests.office import BIKES, IN_THE_GARAGE


def test_a_lesson_taught_meanwhile_answers_it_and_both_model_calls_are_recorded(office, monkeypatch):
    read, pictures = office.clara.judge.read_message, []

    def slowly(picture, words):
        pictures.append(picture)
        if len(pictures) == 1:
            office.knows(BIKES, IN_THE_GARAGE)
        return replace(read(picture, words), calls=(ModelCall("read_message", "a model", 1.0, "ok"),))

    monkeypatch.setattr(office.clara.judge, "read_message", slowly)
    office.dana.emails(BIKES)
    assert IN_THE_GARAGE in office.dana.last_mail().text and not office.matters
    assert len(office.all(Usage)) == len(pictures) == 2


def kinds_of(action):
    return {each for kind in action.__subclasses__() for each in (kind, *kinds_of(kind))}


def test_every_action_has_an_applier():
    kinds = {kind for kind in kinds_of(actions.Action) if not kind.__name__.startswith("_")}
    # Documents are read before the lock is taken, and what is left of that action is to show them.
    assert kinds - {actions.ReadDocuments} == apply.registry.keys() - {object}


def test_a_turn_is_logged_with_its_kind_and_its_actions(office, caplog):
    office.tick()
    with caplog.at_level("INFO", "clara.loop.turn"):
        office.dana.emails(BIKES)
    (turn,) = (record for record in caplog.records if record.msg == "turn")
    assert turn.kind == "message" and "OpenMatter" in turn.actions
