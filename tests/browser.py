"""A real browser: Playwright on the system's Chromium, and a server on a loopback port for it to visit."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

from tests import needs


@pytest.fixture(scope="module")
def browser():
    """One for a file's tests. Not for the whole run, since Playwright keeps this thread's event loop busy."""
    path = needs.program("chromium", "chromium")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--no-pings"]
        chromium = playwright.chromium.launch(executable_path=path, args=quiet)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script's error or a breach of the content policy."""
    tab, faults = browser.new_page(), []
    tab.on("pageerror", lambda error: faults.append(error.message))
    tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield tab
    for context in browser.contexts:
        context.close()
    assert not faults


@contextmanager
def serving(clara, app):
    """Serve the application, and make its address Clara's base URL."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    clara.settings.base_url = f"http://127.0.0.1:{server.port}"
    try:
        yield clara.settings.base_url
    finally:
        server.shutdown()
        thread.join()
