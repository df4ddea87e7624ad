import http.client
import queue
import signal
import threading
import time
from urllib.parse import urlsplit

import pytest


class Server:
    def __init__(self, site, *args):
        self.process = site.start("serve", "--port", "0", *args)
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [*map(self.lines.put, self.process.stdout)]).start()
        self.address = self.wait_for("Preview at").split()[2]

    def wait_for(self, start):
        while not (line := self.lines.get(timeout=60)).startswith(start):
            pass
        return line

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc, timeout=60)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        return connection.getresponse()

    def get(self, path, **headers):
        response = self.request("GET", path, **headers)
        return response.status, response.getheader("Location") or response.read().decode()

    def until(self, path, holds):
        for _ in range(600):
            if holds(*self.get(path)):
                return True
            time.sleep(0.05)
        return False

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        assert self.process.wait(30) == 0
        assert "Traceback" not in self.process.stderr.read()


@pytest.fixture
def serve(site):
    servers = []
    yield lambda *args: servers.append(Server(site, *args)) or servers[-1]
    for server in servers:
        server.stop()
    assert not site.out.exists()


@pytest.fixture
def desk(serve, browser):
    """Opens the desk in a browser without JavaScript."""
    with browser.new_context(java_script_enabled=False) as context:

        def opened():
            tab = context.new_page()
            tab.server = serve()
            tab.goto(tab.server.address + "_desk/")
            return tab

        yield opened
