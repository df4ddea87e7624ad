"""A stand-in for arXiv's API, on loopback. Its replies follow the API's manual."""

from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlsplit

FEED = """<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">{}</feed>"""
ENTRY = r"""<entry><id>http://arxiv.org/abs/{id}v3</id>
<title>{title} of {id}:
  A $k$-fold &amp; Schr\"odinger view</title><summary>  What we
did. </summary>
{authors}
<arxiv:comment>9 pages</arxiv:comment><arxiv:primary_category term="cs.LG"/>
<category term="stat.ML"/><category term="cs.LG"/><category term="I.2.6"/></entry>"""
ERROR = """<entry><id>http://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title>
<summary>incorrect id format</summary></entry>"""


def stand_in():
    class Arxiv(BaseHTTPRequestHandler):
        asked = []  # the ids of each request
        script = []  # how to answer the next requests: a status, "empty", "html" or None
        title = "Title"
        authors = (r"Group M\"uller", "Group B")
        unknown = malformed = ()

        def do_GET(self):
            query = parse_qs(urlsplit(self.path).query)
            ids = query["id_list"][0].split(",")
            self.asked.append(ids)
            step = self.script.pop(0) if self.script else None
            known = [i for i in ids if i not in self.unknown][
                : int(query.get("max_results", [10])[0])
            ]
            authors = "".join(f"<author><name>{name}</name></author>" for name in self.authors)
            entries = (ENTRY.format(id=i, title=self.title, authors=authors) for i in known[::-1])
            body = FEED.format("".join(entries))
            if set(ids) & set(self.malformed):
                step, body = 400, FEED.format(ERROR)
            elif step:
                body = FEED.format("") if step == "empty" else "<html>Busy"
            self.send_response(step if isinstance(step, int) else 200)
            if step == 429:
                self.send_header("Retry-After", "40")
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *args):
            pass

    return Arxiv


def pdf_stand_in(pdfs):
    """Serves `pdfs`, which has the bytes of each by a name such as "2501.00001v1"."""

    class Arxiv(BaseHTTPRequestHandler):
        asked = []
        script = []  # how to answer the next requests: a status, "html", "cut", a function or None

        def do_GET(self):
            name = self.path.removeprefix("/pdf/")
            self.asked.append(name)
            step = self.script.pop(0) if self.script else None
            if callable(step):
                return step()
            body = b"<html>Busy" if step not in (None, "cut") else pdfs.get(name, b"")
            self.send_response(step if isinstance(step, int) else 200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            if step == 429:
                self.send_header("Retry-After", "40")
            self.end_headers()
            self.wfile.write(body[:500] if step == "cut" else body)
            return None

        def log_message(self, *args):
            pass

    return Arxiv


def socks_proxy(handler, greeting=b"\x05\x00"):
    """A SOCKS 5 proxy that connects to nothing: it answers the tunnelled request itself."""

    class Proxy(handler):
        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])  # the ways to authenticate
            self.wfile.write(greeting)
            if self.rfile.read(10):  # "connect to this IPv4 address and port"
                self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
                super().handle()

    return Proxy
