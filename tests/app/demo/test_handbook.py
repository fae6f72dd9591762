from urllib.parse import urlsplit

from clara.app import work
from clara.app.demo import pages
from tests.desk.visitor import Visitor


def test_a_newcomer_drops_in_the_handbook_approves_it_and_sees_it_answer(post):
    app, link = pages.create_app(post)
    page = Visitor(app).open(urlsplit(link).path)
    assert "Quiet hours" in page.follow("this short one").source
    proposed = page.press("Drop in the handbook")
    assert "Residents only" in proposed.texts("//article[contains(., '7316')]//span[@class='tag']")
    assert "ground floor" in proposed.follow("Set apart").text
    asked = proposed.press("Approve all").follow("Try it").press("Ask her")
    work.tick(post.clara)
    page = asked.follow("Try it")
    assert "10 pm to 7 am" in page.texts("//*[@id='renter']")[0]
    assert not page.texts("//*[@id='tour']/li[@class='done']")
