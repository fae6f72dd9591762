from io import BytesIO

from tests.office import BIKES, IN_THE_GARAGE


def test_a_policys_form_is_a_link_in_the_chat(office, desk, chatter):
    office.knows(BIKES, IN_THE_GARAGE)
    desk(office.maya).open("/policy/1").press("Attach the file", file=(BytesIO(b"%PDF"), "bikes.pdf"))
    screen = chatter().says(BIKES).screen
    assert screen.follow("bikes.pdf").source == "%PDF"
