"""A client for arXiv's API, within its terms: one connection, and one request in three seconds."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any
from xml.etree import ElementTree

import httpx
import socksio

from site_builder import ids
from site_builder.problems import Failure, fail

BATCH = 100  # papers in one request
INTERVAL = 3.0  # seconds between requests
ATTEMPTS = 4
_EMPTY_ATTEMPTS = 3  # an empty answer can be a fault of the moment, or the truth
_LONGEST_WAIT = 120.0
_SLOW_DOWN_STATUSES = (406, 429)
_NAMESPACES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
PaperLine = dict[str, Any]  # a line of papers.jsonl


class _Rejected(Exception):
    """arXiv calls one of the ids malformed, which fails the whole batch."""


class Client:
    def __init__(self, http: httpx.Client, url: str) -> None:
        self._http = http
        self._url = url
        self._not_before = 0.0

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
        """The entries of arXiv's answer. A failed request is tried again after a growing wait."""
        for attempt in range(1, ATTEMPTS + 1):
            response = self._request(papers)
            status = response.status_code if response else 0
            feed = _feed(response.content) if response and status in (200, 400) else None
            if feed is not None:
                entries = feed.findall("entry", _NAMESPACES)
                if any("/api/errors" in _text(entry, "id") for entry in entries):
                    raise _Rejected
                if status == 200:
                    return entries
            trouble = {0: "it did not answer", 200: "its answer was not Atom"}.get(
                status, f"it answered {status}"
            )
            if attempt == ATTEMPTS or (300 <= status < 500 and status not in _SLOW_DOWN_STATUSES):
                break
            retry_after = response.headers.get("Retry-After", "") if response else ""
            wait = max(INTERVAL * 2**attempt, float(retry_after) if retry_after.isdecimal() else 0)
            if wait > _LONGEST_WAIT:
                break
            print(f"arXiv: {trouble}; trying again in {wait:.0f} s", file=sys.stderr)
            self._not_before = time.monotonic() + wait
        raise self._failure(trouble)

    def _request(self, papers: list[str]) -> httpx.Response | None:
        """None if the connection broke or timed out in mid-answer, which is worth another try."""
        time.sleep(max(0, self._not_before - time.monotonic()))
        query = {"id_list": ",".join(papers), "max_results": str(len(papers))}
        try:
            return self._http.get(self._url, params=query)
        except (httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError):
            return None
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
