"""A client for arXiv, within its terms: one connection, and one request in three seconds."""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, NamedTuple, TypeVar
from xml.etree import ElementTree

import httpx
import socksio

from site_builder import ids
from site_builder.problems import Failure, fail

T = TypeVar("T")
MOST_BYTES = 100_000_000  # of a PDF
BATCH = 100  # papers in one request
INTERVAL = 3.0  # seconds between requests
ATTEMPTS = 4
_EMPTY_ATTEMPTS = 3  # an empty answer can be a fault of the moment, or the truth
_LONGEST_WAIT = 120.0
_LONGEST_ANSWER = 300.0  # seconds, for one that trickles in
_SLOW_DOWN_STATUSES = (406, 429)
_ERROR_STATUSES = (0, 500, 502, 504)
_NAMESPACES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
PaperLine = dict[str, Any]  # a line of papers.jsonl
_Query = dict[str, str | int] | None


class _Rejected(Exception):
    """arXiv calls one of the ids malformed, which fails the whole batch."""


class NoPdf(Exception):
    """The server has no PDF of this one paper to give, though it may have one later."""


class ServerError(Failure):
    """The server failed again and again, perhaps only at this request."""


class _Answer(NamedTuple):
    status: int  # 0 if the connection broke or timed out in mid-answer
    body: bytes = b""
    retry_after: str = ""


class Client:
    def __init__(self, http: httpx.Client, url: str) -> None:
        self._http = http
        self._url = url
        self._not_before = 0.0

    def pdf(self, name: str) -> bytes:
        """`name` is an id with its version."""

        def read(answer: _Answer) -> bytes | None:
            if answer.status in (404, 410):
                raise NoPdf("the server has no PDF of it, as for a withdrawn version")
            if answer.status == 200 and b"%PDF-" not in answer.body[:1024]:
                raise NoPdf("the server sent something else, such as a web page")
            return answer.body if answer.status == 200 else None

        return self._ask(self._url + ("" if self._url.endswith(("/", "=")) else "/") + name, read)

    def look_up(self, papers: list[str]) -> dict[str, PaperLine]:
        """By id, a line of papers.jsonl for each of the papers that arXiv knows."""
        try:
            for _ in range(_EMPTY_ATTEMPTS):
                if entries := self._entries(papers):
                    break
        except _Rejected:
            # Halving the batch singles out the malformed id.
            if (half := len(papers) // 2) == 0:
                return {}
            return self.look_up(papers[:half]) | self.look_up(papers[half:])
        lines = filter(None, map(_paper_line, entries))
        return {line["id"]: line for line in lines if line["id"] in papers}

    def _entries(self, papers: list[str]) -> list[ElementTree.Element]:
        def read(answer: _Answer) -> list[ElementTree.Element] | None:
            if answer.status not in (200, 400) or (feed := _feed(answer.body)) is None:
                return None
            entries = feed.findall("entry", _NAMESPACES)
            if any("/api/errors" in _text(entry, "id") for entry in entries):
                raise _Rejected
            return entries if answer.status == 200 else None

        return self._ask(self._url, read, {"id_list": ",".join(papers), "max_results": len(papers)})

    def _ask(self, url: str, read: Callable[[_Answer], T | None], query: _Query = None) -> T:
        """What `read` makes of the answer. If that is None, it asks again after a longer wait."""
        for attempt in range(1, ATTEMPTS + 1):
            answer = status, _, retry_after = self._request(url, query)
            if (result := read(answer)) is not None:
                return result
            trouble = {0: "it did not answer", 200: "its answer was not Atom"}.get(
                status, f"it answered {status}"
            )
            if attempt == ATTEMPTS or (300 <= status < 500 and status not in _SLOW_DOWN_STATUSES):
                break
            wait = max(INTERVAL * 2**attempt, float(retry_after) if retry_after.isdecimal() else 0)
            if wait > _LONGEST_WAIT:
                break
            print(f"arXiv: {trouble}; trying again in {wait:.0f} s", file=sys.stderr)
            self._not_before = time.monotonic() + wait
        failure = self._failure(trouble)
        raise ServerError(*failure.problems) if status in _ERROR_STATUSES else failure

    def _request(self, url: str, query: _Query) -> _Answer:
        """A body is cut off just past `MOST_BYTES`."""
        time.sleep(max(0, self._not_before - time.monotonic()))
        body, deadline = bytearray(), time.monotonic() + _LONGEST_ANSWER
        try:
            with self._http.stream("GET", url, params=query) as response:
                for block in response.iter_bytes():
                    body += block
                    if len(body) > MOST_BYTES:
                        break
                    if time.monotonic() > deadline:
                        return _Answer(0)
            retry_after = response.headers.get("Retry-After", "")
            return _Answer(response.status_code, bytes(body), retry_after)
        except (httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError):
            return _Answer(0)
        except (httpx.ProxyError, socksio.SOCKSError) as error:
            raise self._failure(f"the proxy did not pass the request on ({error})") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise self._failure(f"it cannot be reached ({str(error) or 'timed out'})") from error
        finally:
            self._not_before = time.monotonic() + INTERVAL

    def _failure(self, trouble: str) -> Failure:
        remedy = "check the network and any proxy, and run this again; what was fetched is kept"
        return fail("arxiv", f"gave up on arXiv, because {trouble}", remedy, self._url)


@contextmanager
def connect(url: str) -> Iterator[Client]:
    """A client that uses the proxy named in the environment, if there is one."""
    try:
        http = httpx.Client(
            timeout=httpx.Timeout(30, connect=8),
            follow_redirects=True,
            headers={"User-Agent": f"review-digest/{version('review-digest')}"},
        )
    except (ValueError, httpx.InvalidURL) as error:  # its message could show a password
        cause = "cannot use the proxy in ALL_PROXY, HTTPS_PROXY, HTTP_PROXY or NO_PROXY"
        remedy = "write it as socks5://HOST:PORT or http://HOST:PORT; SOCKS 4 is not supported"
        raise fail("arxiv", cause, remedy) from error
    with http:
        yield Client(http, url)


def _feed(data: bytes) -> ElementTree.Element | None:
    try:
        root = ElementTree.fromstring(data)
    except ElementTree.ParseError:
        return None
    return root if root.tag == f"{{{_NAMESPACES['']}}}feed" else None


def _text(element: ElementTree.Element, path: str) -> str:
    return " ".join(element.findtext(path, "", _NAMESPACES).split())


def _authors(entry: ElementTree.Element) -> str:
    names = (_text(author, "name") for author in entry.findall("author", _NAMESPACES))
    # The colon after a collaboration's name arrives as an author of its own.
    return ", ".join(filter(None, names)).replace(", :,", ":").strip(":, ")


def _paper_line(entry: ElementTree.Element) -> PaperLine | None:
    paper, latest_version = ids.parse_paper(_text(entry, "id")) or ("", None)
    tags = [
        tag.get("term", "")
        for path in ("arxiv:primary_category", "category")
        for tag in entry.findall(path, _NAMESPACES)
    ]
    # The same element also carries ACM and MSC classes, such as "I.2.6".
    categories = [tag for tag in dict.fromkeys(tags) if re.fullmatch(r"[a-z-]+(\.[\w-]+)?", tag)]
    line = {
        "id": paper,
        "title": _text(entry, "title"),
        "authors": _authors(entry),
        "abstract": _text(entry, "summary"),
        "categories": " ".join(categories),
        "comments": _text(entry, "arxiv:comment"),
        "journal-ref": _text(entry, "arxiv:journal_ref"),
        "doi": _text(entry, "arxiv:doi"),
        "versions": [{"version": f"v{number + 1}"} for number in range(latest_version or 0)],
    }
    return {key: value for key, value in line.items() if value} if paper and line["title"] else None
