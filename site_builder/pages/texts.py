"""The editor's own pages, and the built-in ones that hold only text."""

from collections.abc import Iterable, Iterator

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.editions.subset import is_pattern
from site_builder.model import vocabulary
from site_builder.model.editorial import Document
from site_builder.model.settings import SelectRule
from site_builder.render.job import FixedFile, Job, PageJob

ADDRESSES = {"about": urls.ABOUT, "not_found": urls.NOT_FOUND, "llms": "llms.txt"}


class TextPage(PageJob):
    template = "page.html"
    title: str
    description: str
    body: Document
    selection: list[str]  # on /about/, the rules of `[[select]]` in words


class AboutPage(PageJob):
    template = "about.html"
    selection: list[str]


def plan(catalog: Catalog) -> Iterator[Job]:
    pages = catalog.editorial.pages
    rules = list(map(_in_words, catalog.settings.select))
    for page in pages:
        selection = rules if page.address == urls.ABOUT else []
        yield TextPage(page.address, page.title, page.description, page.body, selection)
    if not any(page.address == urls.ABOUT for page in pages):
        yield AboutPage(urls.ABOUT, rules)
    yield FixedFile(urls.NOT_FOUND, "404.html")
    if catalog.settings.base_url and ADDRESSES["llms"] not in catalog.foreign_files:
        yield FixedFile(ADDRESSES["llms"], "llms.txt")


def _in_words(rule: SelectRule) -> str:
    """A `[[select]]` table for readers. It names no single id, since that paper may be held."""

    def either(names: Iterable[str]) -> str:
        return " or ".join(f"“{name}”" for name in names)

    patterns = either(filter(is_pattern, rule.papers))
    named = [] if all(map(is_pattern, rule.papers)) else ["the editor chose it by its id"]
    verdicts = (vocabulary.label(vocabulary.canonical("verdict", name)) for name in rule.verdicts)
    by_id = " or ".join(([f"its id matches {patterns}"] if patterns else []) + named)
    novelty = f"the model’s novelty score is {rule.min_novelty or 0:g} or more"
    clauses = [  # each after whether the rule has that key
        (rule.topics, f"a keyword holds {either(rule.topics)}"),
        (rule.categories, f"its category is {either(rule.categories)}"),
        (rule.verdicts, f"the machine verdict is {either(verdicts)}"),
        (rule.reviewers, f"the reviewer is {either(rule.reviewers)}"),
        (rule.papers, by_id),
        (rule.min_novelty is not None, novelty),
        (rule.contested is not None, f"the review is {'' if rule.contested else 'not '}contested"),
        (rule.since, f"the review is from {rule.since} or later"),
    ]
    return ", and ".join(words for is_given, words in clauses if is_given) or "it has a review"
