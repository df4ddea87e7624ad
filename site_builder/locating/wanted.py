"""Which versions of papers there are to read, and which quotations to look for in each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.content.places import Places, parse
from site_builder.model.entry import Entry
from site_builder.render.places import as_text, texts_of_comments, texts_of_passages
from site_builder.screening.checked import StoredReview

Quotations = dict[str, str]  # the words of each, by its key


class Wanted(NamedTuple):
    """One reviewed version of a paper."""

    paper: str
    version: int
    wanted_at: float  # the time of its newest review, in seconds since 1970
    quotations: Quotations  # of all its reviews
    line: bytes  # that places.jsonl has for it, or empty
    other_pdfs: list[str]  # the digests that it has for the paper's earlier versions
    url: str  # of its PDF, if papers.jsonl gives one that can only be this version's
    file_names: list[str]  # without ".pdf": those that can only mean this version, the usual first

    @property
    def name(self) -> str:
        return name_of(self.paper, self.version)

    @property
    def file_name(self) -> str:
        return f"{self.file_names[0]}.pdf"

    @property
    def known(self) -> Places | None:
        return parse(self.line) if self.line else None

    @property
    def has_news(self) -> bool:
        """Whether places.jsonl lacks anything that is asked for."""
        if (known := self.known) is None or (self.url and not known.url):
            return True
        return not self.quotations.keys() <= {*known.quotations, *known.sought}


def name_of(paper: str, version: int) -> str:
    return f"{paper}v{version}"


def _file_names(paper: str, version: int) -> list[str]:
    own = paper.rpartition("/")[2]
    spellings = (own, paper, paper.replace("/", "_"), paper.replace("/", ""))
    names = [name_of(spelling, version) for spelling in dict.fromkeys(spellings)]
    return names if ids.is_arxiv(paper) else [own, paper, *names]


def quotations_of(stored: StoredReview) -> Quotations:
    """A charge that waits is read too, so that the editor can check it before deciding."""
    review = stored.review
    charges = (as_text(text, review) for text in stored.undecided.values())
    texts = chain(*texts_of_comments(review).values(), texts_of_passages(review), charges)
    return {found.key: found.words for text in texts for found in text.quotations()}


def versions_of(
    catalog: Catalog, entries: Iterable[Entry], quotations: Callable[[Entry], Quotations]
) -> list[Wanted]:
    """The versions that these reviews are sure to be of, the most recently reviewed first."""
    by_version = defaultdict(list)
    for entry in filter(catalog.is_version_sure, entries):
        by_version[entry.card.paper, entry.card.paper_version].append(entry)
    # A review that is held or withdrawn counts here, since a file may be of its version.
    reviewed = {(placed.card.paper, placed.card.paper_version) for placed in catalog.fates}
    claims = Counter(name for version in reviewed for name in _file_names(*version))
    wanted, lines = [], catalog.content.places
    for (paper, version), own in by_version.items():
        details, newest = catalog.details_of(paper), max(entry.card.created for entry in own)
        names = [name for name in _file_names(paper, version) if claims[name] == 1]
        url = details.pdf or (details.url if details.url.lower().endswith(".pdf") else "")
        wanted.append(
            Wanted(
                paper,
                version,
                datetime.fromisoformat(newest[:19] + "Z").timestamp() if newest else 0,
                {key: words for entry in own for key, words in quotations(entry).items()},
                catalog.places_of(own[0]),
                [parse(line).pdf for n in range(version) if (line := lines.get((paper, n)))],
                quote(url.partition("#")[0], safe=":/?&=%+,;@") if paper in names else "",
                names,
            )
        )
    return sorted(wanted, key=lambda version: version.wanted_at, reverse=True)
