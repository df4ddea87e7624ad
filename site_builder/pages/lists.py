"""The catalog to jobs: every file of the site, and what goes into it.

No job holds a clock, and few hold a site-wide count, so one new review changes few of them.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

from site_builder import urls, vocabulary
from site_builder.files import Source
from site_builder.problems import Problem, quoted
from site_builder.site import jobs, search, stats
from site_builder.site.catalog import Catalog, Entry, Group, notes_about
from site_builder.site.jobs import Job, Link

FEED_LENGTH = 50
SITEMAP_LENGTH = 50_000
_FRONT_LENGTH = 8
_SHELF_LENGTH = 20
_TOPICS_ON_A_PAGE = 120


def plan(catalog: Catalog, static: dict[str, Source]) -> list[Job]:
    """The slow jobs come first, so that no worker is left with one at the end."""
    weeks = {name: _week(catalog, name) for name in catalog.weeks}
    planned: list[Job] = [
        _exports(catalog),
        *search.plan(catalog),
        _front(catalog, weeks),
        jobs.ArchivePage("issues/", list(reversed(weeks.values()))),
        _stats(catalog),
        *_own_pages(catalog),
        *_topic_indexes(catalog),
        *_issue_pages(catalog, weeks),
        *_lists(catalog),
        *_paper_pages(catalog),
        *_copies(catalog, static),
    ]
    if catalog.settings.base_url:
        planned += [*_feeds(catalog, weeks), *_sitemaps(catalog, planned)]
        planned.append(jobs.FixedFile("robots.txt", "robots.txt"))
    return planned


def broken_links(catalog: Catalog, planned: list[Job]) -> Iterator[Problem]:
    """Links in the editor's Markdown that lead nowhere."""
    if not catalog.editorial.links:
        return
    known = {job.address for job in planned} | {"data/reviews.jsonl", "data/reviews.csv"}
    for path, address in dict.fromkeys(catalog.editorial.links):
        if address not in known:
            cause = f"the link to {quoted('/' + address)} leads to no page and no file beside it"
            yield Problem("warning", "link", cause, "correct or remove it").at(path)


def _exports(catalog: Catalog) -> Job:
    entries = catalog.current[::-1]
    papers = (catalog.papers[entry.card.paper] for entry in entries)
    rows = [jobs.Listed(e, p.authors, p.categories) for e, p in zip(entries, papers, strict=True)]
    return jobs.Exports("data/", rows)


def _week(catalog: Catalog, name: str) -> jobs.Week:
    issue = catalog.issue_of(name)
    tally = stats.tally(name, [entry.card for entry in catalog.weeks[name]])
    if issue is None:
        return jobs.Week(name, "", written=False, draft=False, tally=tally)
    return jobs.Week(name, issue.title, written=True, draft=issue.draft, tally=tally)


def _front(catalog: Catalog, weeks: dict[str, jobs.Week]) -> Job:
    name = max(catalog.editorial.issues or weeks, default="")
    picks = catalog.picks.get(name, [])[:3]
    others = [entry for entry in catalog.current[-200:][::-1] if entry not in picks]
    return jobs.FrontPage(
        "",
        week=weeks.get(name),
        issue=catalog.issue_of(name),
        picks=picks,
        latest=others[:_FRONT_LENGTH],
        experiment=next((e for e in others[_FRONT_LENGTH:] + others if e.card.has_test), None),
        tally=stats.tally("All", [entry.card for entry in catalog.current]),
        topics=_largest(_links(catalog.topics, "topics"), 8),
    )


def _stats(catalog: Catalog) -> Job:
    categories = {g.name: [e.card for e in g.entries] for g in catalog.categories.values()}
    cards = [entry.card for entry in catalog.current]
    return jobs.StatsPage("stats/", stats.audit(cards, categories))


def _own_pages(catalog: Catalog) -> Iterator[Job]:
    pages = catalog.editorial.pages
    for page in pages:
        yield jobs.TextPage(page.address, page.title, page.description, page.body)
    if not any(page.address == "about/" for page in pages):
        yield jobs.FixedFile("about/", "about.html")
    yield jobs.FixedFile("404.html", "404.html")


def _links(groups: dict[str, Group], folder: str) -> list[Link]:
    return [Link(f"{folder}/{key}/", groups[key].name, len(groups[key].entries)) for key in groups]


def _largest(links: list[Link], count: int) -> list[Link]:
    return nlargest(count, links, key=lambda link: link.count)


def _by_name(links: list[Link]) -> list[Link]:
    return sorted(links, key=lambda link: link.address)


def _topic_indexes(catalog: Catalog) -> Iterator[Job]:
    topics = _by_name(_links(catalog.topics, "topics"))
    categories = _by_name(_links(catalog.categories, "categories"))
    by_letter = defaultdict(list)
    if len(topics) > _TOPICS_ON_A_PAGE:
        for link in topics:
            letter = link.address[len("topics/")]
            by_letter[letter if letter.isalpha() else "0-9"].append(link)
        topics = _by_name(_largest(topics, _TOPICS_ON_A_PAGE))
    letters = [Link(f"topics/index/{letter}/", letter.upper()) for letter in by_letter]
    yield jobs.TopicsPage("topics/", "", topics, letters, categories)
    yield jobs.TopicsPage("categories/", "", [], [], categories)
    for link, members in zip(letters, by_letter.values(), strict=True):
        yield jobs.TopicsPage(link.address, link.name, members, letters, [])


def _issue_pages(catalog: Catalog, weeks: dict[str, jobs.Week]) -> Iterator[Job]:
    names = ["", *weeks, ""]
    length = min(_SHELF_LENGTH, catalog.settings.page_size)
    for earlier, name, later in zip(names, names[1:], names[2:], strict=False):
        picks = catalog.picks.get(name, [])
        picked = {entry.address for entry in picks}
        by_verdict = defaultdict(list)
        for entry in catalog.weeks[name]:
            by_verdict[urls.slug(entry.card.verdict)].append(entry)
        shelves = []
        for key, entries in by_verdict.items():
            verdict = entries[0].card.verdict
            rest = [entry for entry in entries[::-1] if entry.address not in picked]
            more = f"{urls.week(name)}verdicts/{key}/" if len(rest) > length else ""
            if rest:
                shelves.append(jobs.Shelf(verdict, rest[:length], len(entries), more))
            if more:
                label = f"{vocabulary.label(verdict)}, {name}"
                yield from _paged(catalog, more, "week", label, entries)
        shelves.sort(key=lambda shelf: vocabulary.best_first(shelf.verdict))
        issue = catalog.issue_of(name)
        yield jobs.IssuePage(urls.week(name), weeks[name], issue, picks, shelves, earlier, later)


def _lists_with_feeds(catalog: Catalog) -> Iterator[tuple[str, str, Group]]:
    for group in catalog.verdicts.values():
        yield urls.verdict(group.name), "verdict", group
    for group in catalog.categories.values():
        yield urls.category(group.name), "category", group


def _lists(catalog: Catalog) -> Iterator[Job]:
    current = catalog.current
    contested = [entry for entry in current if entry.card.contested]
    testable = [entry for entry in current if entry.card.has_test]
    yield from _paged(catalog, "papers/", "all", "", current)
    yield from _paged(catalog, "contested/", "contested", "", contested)
    yield from _paged(catalog, "falsifiers/", "falsifiers", "", testable)
    for address, kind, group in _lists_with_feeds(catalog):
        yield from _paged(catalog, address, kind, group.name, group.entries)
    for topic, group in catalog.topics.items():
        yield from _paged(catalog, urls.topic(topic), "topic", group.name, group.entries)


def _other_verdicts(catalog: Catalog) -> list[Link]:
    names = (group.name for group in catalog.verdicts.values())
    return [Link(urls.verdict(name), name) for name in names if name not in vocabulary.SCALE]


def _paged(
    catalog: Catalog, home: str, kind: str, name: str, entries: list[Entry]
) -> Iterator[Job]:
    """Older pages are full and counted from the oldest, so a new review moves none of them.

    The newest page takes the remainder on top of a full page, and so is never nearly empty.
    """
    size = catalog.settings.page_size
    older_pages = max(len(entries) // size - 1, 0)
    addresses = ["", *(urls.older_page(home, n + 1) for n in range(older_pages)), home, ""]
    for at in range(1, older_pages + 2):
        is_newest = at > older_pages
        shown = entries[(at - 1) * size : None if is_newest else at * size][::-1]
        newer, older, number = addresses[at + 1], addresses[at - 1], 0 if is_newest else at
        others = _other_verdicts(catalog) if is_newest and kind == "all" else []
        yield jobs.ListPage(addresses[at], kind, name, home, shown, number, newer, older, others)


def _paper_pages(catalog: Catalog) -> Iterator[Job]:
    has_page = catalog.topics.__contains__
    for paper_id, entries in catalog.versions.items():
        paper, notes = catalog.papers[paper_id], catalog.notes_on(paper_id)
        versions = tuple(entries[::-1]) if len(entries) > 1 else ()
        for entry, chosen in zip(entries, catalog.selection.reviews[paper_id], strict=True):
            shown = tuple(notes_about(entry.card, notes) if entry.superseded else notes)
            reading = chosen.found.reading
            keywords = (
                reading.keywords,
                reading.topics,
                bytes(map(has_page, reading.topics.split())),
            )
            yield jobs.PaperPage(entry.address, entry, paper, shown, *keywords, versions)
    for paper_id, note in catalog.selection.withdrawals.items():
        yield jobs.Tombstone(urls.paper(paper_id), note)


def _copies(catalog: Catalog, static: dict[str, Source]) -> Iterator[Job]:
    sources = dict(static)
    for paper, media in catalog.editorial.media.items():
        if not paper or paper in catalog.versions or paper in catalog.selection.withdrawals:
            sources |= media
    for address, source in sources.items():
        yield jobs.Copy(address, os.fsencode(os.path.abspath(source.path)), source.stamp)


def _feed(catalog: Catalog, address: str, name: str, entries: list[Entry]) -> Job:
    # A note brings an old review back into the feed.
    candidates = entries[-FEED_LENGTH:] + [e for e in entries[:-FEED_LENGTH] if e.marks]
    items = [
        jobs.FeedItem(entry, catalog.updated(entry), catalog.notes_on(entry.card.paper))
        for entry in candidates
        if entry.card.created
    ]
    newest = nlargest(FEED_LENGTH, items, key=lambda item: (item.updated, item.entry.address))
    return jobs.Feed(f"{address}feed.xml", name, newest)


def _feeds(catalog: Catalog, weeks: dict[str, jobs.Week]) -> Iterator[Job]:
    yield _feed(catalog, "", "", catalog.current)
    for address, kind, group in _lists_with_feeds(catalog):
        name = vocabulary.label(group.name) if kind == "verdict" else group.name
        yield _feed(catalog, address, name, group.entries)
    letters = [
        jobs.Newsletter(f"{urls.week(name)}newsletter/", weeks[name], issue, catalog.picks[name])
        for name, (_, issue) in sorted(catalog.editorial.issues.items(), reverse=True)
    ]
    yield from letters
    yield jobs.IssueFeed("issues/feed.xml", letters[:FEED_LENGTH])


def _sitemaps(catalog: Catalog, planned: list[Job]) -> Iterator[Job]:
    unlisted = {jobs.PaperPage, jobs.Tombstone, jobs.SearchPage, jobs.Segment}
    pages = [(entry.address, catalog.updated(entry)[:10]) for entry in catalog.current]
    pages += sorted(
        (job.address, "")
        for job in planned
        if type(job) not in unlisted and job.address[-1:] in ("", "/")
    )
    # The protocol also allows no more than 50 MB a file.
    longest = len(catalog.settings.base_url) + max(len(address) for address, _ in pages) + 60
    length = min(SITEMAP_LENGTH, 50_000_000 // longest)
    if len(pages) <= length:
        yield jobs.Sitemap("sitemap.xml", pages, [])
        return
    starts = range(0, len(pages), length)
    parts = {f"sitemap-{start // length + 1}.xml": start for start in starts}
    yield jobs.Sitemap("sitemap.xml", [], list(parts))
    for address, start in parts.items():
        yield jobs.Sitemap(address, pages[start : start + length], [])
