from urllib.parse import urlsplit

from clara.app.demo import pages, week
from tests.desk.visitor import Visitor


def test_a_renters_text_reaches_a_colleagues_phone_and_his_answer_comes_back(post):
    week.live(post)
    app, link = pages.create_app(post)
    screen = (
        Visitor(app).open(urlsplit(link).path).press("Omar's phone").press("Send text", text="We have no hot water")
    )
    assert "maintenance" in screen.texts("//*[@id='texts-thread']/p")[0]

    screen = screen.press("Sam's phone")
    number, page = screen.texts("//*[@id='texts-thread']/p")[0].split(maxsplit=1)
    assert "We have no hot water" in page
    for text in (f"{number} The plumber will be there at 3pm today.", "SEND"):
        screen = screen.press("Send text", text=text)
    assert "3pm" in screen.press("Omar's phone").texts("//*[@id='texts-thread']/p")[0]
