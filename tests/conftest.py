import os
import re
import signal
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import jinja2
import pytest
from hypothesis import settings

from site_builder import pages
from site_builder.content import arxiv
from tests.helpers import PROJECT, Site, need

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.register_profile("long", deadline=None, max_examples=50_000, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def interruptible():
    """A shell's background job ignores Ctrl-C, and so would every command that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def is_long(request):
    """Whether the slow tests run at full size, as `--hypothesis-profile long` asks."""
    return request.config.getoption("--hypothesis-profile") == "long"


def folded_values(environment, source):
    """What Jinja works into a template's code, since it applies a filter to a constant at once."""
    site, static = environment.globals["site"], environment.filters["static"]
    addresses = tuple(map(static, re.findall(r"'([^']+)'\|static", source)))
    addresses += tuple(map(environment.filters["address"], pages.MOVABLE))
    return addresses, site.base_url if "|absolute" in source else bool(site.base_url)


@pytest.fixture(autouse=True, scope="session")
def builtin_templates_compiled_once():
    """Compiling them is nine tenths of a small build, so the tests of a process share the code."""
    compile_afresh, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, source, name=None, filename=None, **options):
        if not str(filename).startswith(str(PROJECT / "templates")):
            return compile_afresh(environment, source, name, filename, **options)
        key = (source, name, folded_values(environment, source))
        if key not in compiled:
            compiled[key] = compile_afresh(environment, source, name, filename, **options)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", compile_once)
        yield


@pytest.fixture(autouse=True)
def own_cache(monkeypatch):
    monkeypatch.delenv("REVIEW_DIGEST_CACHE", raising=False)


@pytest.fixture(autouse=True)
def program_on_path(monkeypatch):
    """Or a command in a process of its own would spell its name otherwise than one in this."""
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture
def no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def waits(monkeypatch, no_proxy):
    """The pauses between requests to a stand-in for arXiv, which take no real time."""
    pauses = []
    monkeypatch.setattr(arxiv, "time", SimpleNamespace(sleep=pauses.append, monotonic=lambda: 0))
    return pauses


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


@pytest.fixture
def no_folder_locks(monkeypatch):
    """As on NFS."""
    fcntl = pytest.importorskip("fcntl")
    flock = fcntl.flock

    def only_files(handle, how):
        if os.path.isdir(handle):
            raise OSError(9, "Bad file descriptor")
        flock(handle, how)

    monkeypatch.setattr(fcntl, "flock", only_files)


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def hosted(site):
    """Builds the site under a sub-path and serves it as a host would. Gives its address."""

    class Host(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=site.root)

        def send_header(self, name, value):
            # It counts whole seconds, so a browser would keep a page that was just built again.
            if name != "Last-Modified":
                super().send_header(name, value)

        def log_message(self, *args):
            pass

    with serving(Host) as origin:
        site.build("--base-url", f"{origin}/public/")
        yield f"{origin}/public/"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser):
    """A page whose `errors` gathers what its console complains of."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda m: page.errors.append(m.text) if m.type == "error" else None)
    yield page
    context.close()
