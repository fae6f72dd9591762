"""Someone at the desk without a browser: they open pages, and send the forms that those pages show."""

from functools import cached_property
from urllib.parse import urlsplit

from lxml import html

from clara.desk import sign_in
from clara.records.office import staff_at


class Screen:
    def __init__(self, visitor, response):
        self.visitor, self.response, self.status, self.source = visitor, response, response.status_code, response.text

    @cached_property
    def tree(self):
        return html.document_fromstring(self.source)

    @property
    def text(self):
        return " ".join(" ".join(self.tree.itertext()).split())

    def texts(self, path):
        return [" ".join(element.text_content().split()) for element in self.tree.xpath(path)]

    @property
    def titles(self):
        return self.texts("//a[@class='title']")

    def follow(self, label):
        return self.visitor.open(self.tree.xpath("//a[starts-with(normalize-space(), $label)]/@href", label=label)[0])

    def press(self, label, **typed):
        """Send the form of the first button with this label. A field typed as None is left out, as if unticked."""
        button = self.tree.xpath("//button[normalize-space() = $label]", label=label)[0]
        form = next(button.iterancestors("form"))
        assert set(typed) <= {field.name for field in form.inputs}
        values = dict(form.form_values()) | ({button.get("name"): button.get("value")} if button.get("name") else {})
        data = {name: value for name, value in (values | typed).items() if value is not None}
        sent = self.visitor.client.post(form.action or self.response.request.url, data=data, follow_redirects=True)
        return Screen(self.visitor, sent)


class Visitor:
    def __init__(self, app):
        self.clara, self.client = app.extensions["clara"], app.test_client()

    def open(self, path):
        return Screen(self, self.client.get(path, follow_redirects=True))

    def link_for(self, address):
        with self.clara.db.write() as session:
            return urlsplit(sign_in.link(self.clara, session, staff_at(session, address).id)).path

    def signed_in(self, address):
        self.open(self.link_for(address)).press("Sign in")
        return self

    def post(self, path, **data):
        """A form that no page offered, with a good CSRF token."""
        (token,) = self.open("/sign-in").tree.xpath("//input[@name='csrf_token']/@value")
        return self.client.post(path, data={"csrf_token": token} | data)
