"""What a visitor sees when a request fails."""

from flask import Response, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

_EXPLANATIONS = {
    403: ("Not for your role", "A manager or an admin can do this."),
    404: ("Nothing here", "This page does not exist, or belongs to a property that you do not work at."),
    413: ("Too large", "A file may be up to 50 MB (a handbook, 25 MB), and a message up to 100 KB."),
    429: ("Too many tries", "Wait a minute, then try again."),
    500: ("Something went wrong", "The fault is Clara's, and it is in her log. Try again in a moment."),
}
_STALE_FORM = ("This form has expired", "Go back, reload the page and try again. The desk needs cookies.")


def show(error: HTTPException) -> Response:
    code = error.code or 500
    if request.path.startswith(("/api/", "/hooks/")):
        response = jsonify(error=error.description)
    else:
        general = _EXPLANATIONS.get(code, (error.name, error.description))
        title, advice = _STALE_FORM if isinstance(error, CSRFError) else general
        response = make_response(render_template("error.html", title=title, advice=advice))
    response.status_code = code
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response
