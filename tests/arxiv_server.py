"""A stand-in for arXiv's API, on loopback. Its replies follow the API's manual."""

from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlsplit

FEED = """<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">{}</feed>"""
ENTRY = r"""<entry><id>http://arxiv.org/abs/{id}v3</id>
<title>{title} of {id}:
  A $k$-fold &amp; Schr\"odinger view</title><summary>  What we
did. </summary>
<author><name>Group M\"uller</name></author><author><name>Group B</name></author>
<arxiv:comment>9 pages</arxiv:comment><arxiv:primary_category term="cs.LG"/>
<category term="stat.ML"/><category term="cs.LG"/><category term="I.2.6"/></entry>"""
ERROR = """<entry><id>http://arxiv.org/api/errors#incorrect_id_format</id><title>Error</title>
<summary>incorrect id format</summary></entry>"""


def stand_in():
    class Arxiv(BaseHTTPRequestHandler):
        asked = []  # the ids of each request
        script = []  # how to answer the next requests: a status, "empty", "html" or None
        title = "Title"
        unknown = malformed = ()

        def do_GET(self):
            query = parse_qs(urlsplit(self.path).query)
            ids = query["id_list"][0].split(",")
            self.asked.append(ids)
            step = self.script.pop(0) if self.script else None
            known = [i for i in ids if i not in self.unknown][
                : int(query.get("max_results", [10])[0])
            ]
            body = FEED.format("".join(ENTRY.format(id=i, title=self.title) for i in known[::-1]))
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
