"""The indexes of topics and of categories."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest

from site_builder.catalog.catalog import Catalog
from site_builder.model.entry import Link
from site_builder.render.job import Job, PageJob

ADDRESSES = {"topics": "topics/", "categories": "categories/"}
_TOPICS_ON_A_PAGE = 120


class TopicsPage(PageJob):
    template = "topics.html"
    letter: str  # the initial of the topics on this page; empty on the first page
    topics: list[Link]
    letters: list[Link]  # the pages by initial, if there are too many topics for one
    categories: list[Link]


def _by_name(links: Iterable[Link]) -> list[Link]:
    return sorted(links, key=lambda link: link.address)


def plan(catalog: Catalog) -> Iterator[Job]:
    home = ADDRESSES["topics"]
    topics = _by_name(group.link for group in catalog.topics.groups.values() if group.entries)
    fields = (group.link for group in catalog.categories.values())
    categories = sorted(fields, key=lambda link: (link.name.casefold(), link.address))
    by_letter = defaultdict(list)
    if len(topics) > _TOPICS_ON_A_PAGE:
        for link in topics:
            letter = link.address[len(home)]
            by_letter[letter if letter.isalpha() else "0-9"].append(link)
        topics = _by_name(nlargest(_TOPICS_ON_A_PAGE, topics, key=lambda link: link.count))
    letters = [Link(f"{home}index/{letter}/", letter.upper()) for letter in by_letter]
    yield TopicsPage(home, "", topics, letters, categories)
    yield TopicsPage(ADDRESSES["categories"], "", [], [], categories)
    for link, members in zip(letters, by_letter.values(), strict=True):
        yield TopicsPage(link.address, link.name, members, letters, [])
