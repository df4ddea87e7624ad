"""The site's addresses, and how a name or an id becomes part of one.

An address is relative to the site's root. It ends in a slash for a page ("papers/"), is
lower-case, and is a valid path on Linux, macOS and Windows.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from urllib.parse import quote, urlsplit

# Stands for the site's root in HTML until the page's depth is known. No text can hold it.
ROOT = "\0"
DAY_FILES = "data/days/"
ABOUT = "about/"  # the one built-in page that the editor may replace
NOT_FOUND = "404.html"
BASE_URL_FORM = 'write the whole address, as in "https://example.org/digest/"'
_HOST = re.compile(r"(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d{1,5})?")
# Windows takes these for devices, and refuses them as file names.
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)
_SAFE = re.compile(r"[a-z0-9](?:[a-z0-9._-]{0,62}[a-z0-9_-])?")
_PORTABLE = re.compile(r"[\w@ +,=()~.-]{0,200}[\w)-]", re.ASCII)
_TAKEN_UNDER_PAPERS = re.compile(r"page|index\.html|feed\.xml|\d{4}\.\d{4,5}")
_ARXIV = r"\d{4}\.\d{4,5}"
# A paper's own page: papers/2501.16992/ or papers/source/name/, but no list and no single review.
_PAPER_PAGE = re.compile(rf"(papers/(?:{_ARXIV}|(?!page/|{_ARXIV}/)[^/]+/[^/]+)/)(?:index\.html)?")
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_PLAIN_WORDS = re.compile(r"[a-z0-9]++(?:[ -][a-z0-9]++)*+")
_WORD_BREAK = re.compile(r"\s+|(?<=\w)[_\u2010-\u2015-]+(?=\w)")


def base_url(text: str) -> str | None:
    """The address with one slash at its end, or None if it cannot be a site's."""
    try:
        scheme, host, path, query, fragment = urlsplit(text.strip())
    except ValueError:
        return None
    if scheme not in ("http", "https") or not _HOST.fullmatch(host) or query or fragment:
        return None
    path = "".join(f"{part}/" for part in path.split("/") if part)
    return f"{scheme}://{host}/{quote(path, safe='/%~@,=', errors='surrogateescape')}"


def is_portable(name: str) -> bool:
    """Whether Linux, macOS and Windows all take this as a file's name."""
    return bool(_PORTABLE.fullmatch(name)) and not _DEVICE.match(name)


def _hashed(name: str) -> str:
    """A stand-in for an unsafe name. No safe name holds a "~", so the two never collide."""
    stem = "-".join(re.findall("[a-z0-9]+", name.lower()))[:40].rstrip("-") or "x"
    return f"{stem}~{sha256(name.encode()).hexdigest()[:10]}"


def segment(name: str) -> str:
    """The name where it is safe as it is; else a safe stand-in that no other name has."""
    return name if _SAFE.fullmatch(name) and not _DEVICE.match(name) else _hashed(name)


@lru_cache(maxsize=4096)
def slug(words: str) -> str:
    """One segment for spellings that differ in case, accents, hyphens or apostrophes alone."""
    name = segment(hyphenated(words))
    return _hashed(name) if name == "index.html" else name  # that file is the parent folder's page


def hyphenated(words: str) -> str:
    """What a slug is made from. It may not be safe in an address."""
    key = words.lower()
    if _PLAIN_WORDS.fullmatch(key):  # the usual case
        return key.replace(" ", "-")
    if not key.isascii():
        key = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", words).casefold())
    key = key.replace("’", "").replace("'", "").strip().rstrip(".,;")
    return _WORD_BREAK.sub("-", key)


def paper(paper_id: str) -> str:
    source, slash, name = paper_id.partition("/")
    if not slash:
        return f"papers/{paper_id}/"
    folder = _hashed(source) if _TAKEN_UNDER_PAPERS.fullmatch(source) else segment(source)
    return f"papers/{folder}/{segment(name)}/"


def review(paper_id: str, tag: str) -> str:
    return f"{paper(paper_id)}{tag}/"


def verdict(value: str) -> str:
    return f"verdicts/{slug(value)}/"


def topic(topic_slug: str) -> str:
    return f"topics/{topic_slug}/"


def category(name: str) -> str:
    return f"categories/{slug(name)}/"


def day(date: str) -> str:
    return f"issues/{date}/"


def week(name: str) -> str:
    return f"issues/{name.lower()}/"


def feed(list_address: str) -> str:
    return f"{list_address}feed.xml"


def static(name: str) -> str:
    return f"static/{name}"


def older_page(address: str, number: int) -> str:
    return f"{address}page/{number}/"


def day_file(day: str) -> str:
    """The reviews of a day as data. `day` is empty for those without a date."""
    return f"{DAY_FILES}{day or 'undated'}.jsonl.gz"


def aside(address: str) -> str:
    """The address for a built-in page whose own is taken. No slug ends in "~1"."""
    return address.replace("/", "~1/", 1)


def reviewer(name: str) -> str:
    """A reviewer's anchor in the track record, and the folder of its misses."""
    return f"reviewer-{segment(name.casefold())}" if name else "reviewer"


def file_of(address: str) -> str:
    return f"{address}index.html" if not address or address.endswith("/") else address


def root_from(address: str) -> str:
    """The relative link from a page to the site's root."""
    return "../" * address.count("/") or "./"


def arxiv(paper_id: str, version: int | None = None) -> str:
    return f"https://arxiv.org/abs/{paper_id}" + (f"v{version}" if version else "")


def arxiv_pdf(paper_id: str, version: int) -> str:
    return f"https://arxiv.org/pdf/{paper_id}v{version}"


def doi(name: str) -> str:
    return f"https://doi.org/{quote(name)}"


def contact(address: str) -> str:
    """A link to a form's address or an e-mail address, as `contact` and `subscribe` give them."""
    return address if "://" in address else f"mailto:{quote(address, safe='@+')}"


def papers_among(addresses: Iterable[str]) -> set[str]:
    """The addresses of the papers whose pages are among these addresses or files."""
    return {match[1] for match in map(_PAPER_PAGE.fullmatch, addresses) if match}
