"""The desk's pages, and what their templates may call."""

from typing import Any

from flask import Flask, Response, request
from flask_login import current_user
from werkzeug.routing import IntegerConverter, Map

from clara import clock
from clara.desk import (
    access,
    asking,
    balances,
    double_clicks,
    health,
    mail,
    matter_pages,
    people,
    policy,
    policy_forms,
    repairs,
    scorecard,
    setup,
    showing,
    sign_in,
    staff_chat,
    timeline,
    tours,
    waiting,
)
from clara.desk.context import me, running
from clara.escalation import visitors
from clara.outbox import gates
from clara.records import names

_PARTS = (matter_pages, repairs, tours, waiting, people, mail, policy, policy_forms, scorecard, staff_chat, setup)
_FOR_STAFF = [part.blueprint for part in _PARTS]
_WITH_CONVERSATIONS = [part.blueprint.name for part in (matter_pages, waiting, people, mail, repairs)]


class _Id(IntegerConverter):
    """A number too large for the database is a missing page, and not an error."""

    regex = r"[0-9]{1,10}"

    def __init__(self, routes: Map, **options: Any) -> None:
        super().__init__(routes, max=asking.LARGEST_ID, **options)


def register(app: Flask) -> None:
    app.url_map.converters["int"] = _Id
    for blueprint in (health.blueprint, sign_in.blueprint, *_FOR_STAFF):
        app.register_blueprint(blueprint)
    app.after_request(_hide_secrets)
    double_clicks.register(app)
    app.jinja_env.globals.update(
        zip=zip,
        random_key=double_clicks.new_key,
        me=me,
        running=running,
        now=clock.now,
        today=showing.today,
        here=showing.here,
        places=access.places,
        oversees_all=access.oversees_all,
        troubles=health.troubles,
        waiting_counts=waiting.counts,
    )
    app.jinja_env.tests["key_press"] = showing.is_key_press
    app.jinja_env.tests["sendable"] = gates.may_be_sent_after_all
    app.jinja_env.tests["unproven"] = visitors.is_unproven
    app.jinja_env.filters.update(
        first_name=names.first_name,
        text_of=timeline.text_of,
        when=showing.when,
        day=showing.day,
        span=showing.span,
        brief_span=showing.brief_span,
        phone=showing.phone,
        shorten=showing.shorten,
    )


def _hide_secrets(response: Response) -> Response:
    """Done to the whole page, so that no template can forget."""
    if response.mimetype == "text/html" and any(blueprint.name in request.blueprints for blueprint in _FOR_STAFF):
        response.set_data(showing.without_secrets(response.get_data(as_text=True)))
        if request.blueprint in _WITH_CONVERSATIONS and current_user.is_authenticated:
            response.set_data(balances.hidden_on(response.get_data(as_text=True)))
    return response
