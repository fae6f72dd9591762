"""Someone in the renter's chat, in a browser that runs no scripts."""

from tests.desk.visitor import Visitor

JUNIPER_CHAT = "/chat/juniper-court"


class Chatter(Visitor):
    def __init__(self, app, path=JUNIPER_CHAT, *, cookies=True, language="en-US"):
        self.path, self.client = path, app.test_client(use_cookies=cookies)
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.reload()

    def reload(self):
        self.screen = self.open(self.path)
        return self

    def press(self, label, **typed):
        self.screen = self.screen.press(label, **typed)
        return self

    def says(self, text):
        return self.press("Send", text=text)

    def follows(self, link):
        self.screen = self.open(link)
        return self.press("Yes, that's me")

    @property
    def pass_(self):
        return self.screen.tree.xpath("//input[@name='csrf_token']/@value")[0]

    @property
    def lines(self):
        return self.screen.texts("//*[@role='log']/div")

    @property
    def notice(self):
        return self.screen.texts("//*[@id='notice']")[0]
