"""Which sections of the site have something to show, and so deserve a link."""

from collections import Counter

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.model import vocabulary
from site_builder.reading.corrections import corrections_in
from site_builder.track_record.reviewers import reviewers_in


def filled_sections(catalog: Catalog) -> list[str]:
    """Their names as `link` takes them, and the verdicts that have a list of reviews.

    Every page is made again when this changes, which it seldom does after a site's first days.
    """
    current = catalog.current
    has_something = {
        "issues": bool(catalog.weeks),
        "topics": bool(catalog.categories) or _has_topics(catalog),
        "contested": any(e.card.contested or (e.others and e.disputed) for e in current),
        "falsifiers": any(entry.card.has_test for entry in current),
        "corrections": bool(corrections_in(catalog)),
        "track_record": any(reviewer.record.has_rates for reviewer in reviewers_in(catalog)),
        **{verdict: bool(catalog.verdicts[urls.verdict(verdict)]) for verdict in vocabulary.SCALE},
    }
    return [name for name, applies in has_something.items() if applies]


def _has_topics(catalog: Catalog) -> bool:
    """The first few reviews usually tell. No worker can render until this is known."""
    papers: Counter[str] = Counter()
    for entry in catalog.current:
        for slug in catalog.record_of(entry).keywords:
            papers[slug] += 1
            if papers[slug] >= catalog.settings.topic_min_papers:
                return True
    return bool(catalog.topics.groups)
