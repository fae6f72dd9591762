"""What every response carries, and how a request is read behind a reverse proxy."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request
from werkzeug.middleware.proxy_fix import ProxyFix

_POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "frame-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}


def content_policy(**changes: str) -> str:
    """The strict policy, with some directives changed: `content_policy(frame_ancestors="*")`."""
    directives = _POLICY | {name.replace("_", "-"): value for name, value in changes.items()}
    return "; ".join(f"{name} {value}".strip() for name, value in directives.items())


def add_headers(response: Response) -> Response:
    """A view that sets one of these itself keeps its own."""
    headers = response.headers
    headers.setdefault("Content-Security-Policy", content_policy())
    headers.setdefault("X-Content-Type-Options", "nosniff")
    headers.setdefault("Referrer-Policy", "same-origin")  # a sign-in link's address is a secret
    headers.setdefault("Cache-Control", "no-store")
    if request.is_secure:
        headers.setdefault("Strict-Transport-Security", "max-age=31536000")
    return response


def served_at(base_url: str, app: WSGIApplication) -> WSGIApplication:
    """Take the scheme and the path from the setting, which no visitor can forge, and not from headers."""
    base = urlsplit(base_url)
    # Clara does not speak TLS, so an https address means that a proxy stands in front and names the visitor.
    proxied = base.scheme == "https"
    inner = ProxyFix(app, x_for=1, x_proto=0) if proxied else app

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if proxied:
            environ.update({"wsgi.url_scheme": "https", "HTTP_HOST": base.netloc})
        if base.path:
            environ["SCRIPT_NAME"] = base.path
            if f"{environ['PATH_INFO']}/".startswith(f"{base.path}/"):  # some proxies strip it, and some do not
                environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(base.path) or "/"
        return inner(environ, start_response)

    return application
