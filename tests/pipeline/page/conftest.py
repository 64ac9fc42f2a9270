import pytest

from benchmarks.chromium import chromium, find_chromium


@pytest.fixture(scope="session")
def browser():
    pytest.importorskip("playwright", reason="the browser tests need Playwright, from the `test` extra")
    if not find_chromium():
        pytest.skip("the browser tests need Chromium on PATH, or its path in CHROMIUM")
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def tab(browser):
    """One tab for all the tests, since a new one costs a new process."""
    opened = browser.new_page()
    opened.set_default_timeout(15_000)
    return opened


@pytest.fixture
def page(tab):
    """The tab, failing the test on any error of the script or any request for something other than a file."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url),
    }
    for kind, listener in listeners.items():
        tab.on(kind, listener)
    tab.set_viewport_size({"width": 1280, "height": 900})
    tab.emulate_media(media="screen", color_scheme="light")
    yield tab
    for kind, listener in listeners.items():
        tab.remove_listener(kind, listener)
    assert not faults
