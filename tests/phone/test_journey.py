"""One renter, on all four channels."""

from clara.records import State
from tests.desk.chat.chatter import Chatter
from tests.office import BIKES, IN_THE_GARAGE, PARKING


def test_the_same_question_gets_the_same_facts_on_every_channel(office, app, dana, phone):
    office.dana.emails(BIKES)
    visitor = Chatter(app).says(BIKES)
    assert "still with the team" in dana.texts(BIKES)
    assert "still with the team" in dana.calls().says(BIKES)
    (request,) = office.maya.mails

    request.reply(IN_THE_GARAGE)
    assert IN_THE_GARAGE in dana.last and IN_THE_GARAGE in visitor.reload().lines[-1]
    assert office.matter.state is State.RESOLVED

    office.knows(PARKING, "It is $75 a month.")
    for question, fact in ((BIKES, IN_THE_GARAGE), (PARKING, "It is $75 a month.")):
        office.omar.emails(question)
        assert fact in office.omar.last_mail().text
        assert fact in Chatter(app).says(question).lines[-1]
        assert fact in phone("+17205550188").texts(question)
        assert fact in phone("+17205550199").calls().says(question)
    assert len(office.matters) == 1
