"""The editor's own pages, and the built-in ones that hold only text."""

from collections.abc import Iterable, Iterator

from site_builder import urls
from site_builder.catalog.catalog import Catalog
from site_builder.catalog.subset import is_pattern
from site_builder.model import vocabulary
from site_builder.model.editorial import Document
from site_builder.model.settings import SelectRule
from site_builder.render.job import FixedFile, Job, PageJob

ADDRESSES = {"about": urls.ABOUT, "not_found": urls.NOT_FOUND}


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


def _in_words(rule: SelectRule) -> str:
    """Single ids are not named, since one of them may be held."""

    def either(names: Iterable[str]) -> str:
        return " or ".join(f"“{name}”" for name in names)

    patterns = either(filter(is_pattern, rule.papers))
    named = [] if all(map(is_pattern, rule.papers)) else ["the editor chose it by its id"]
    verdicts = (vocabulary.label(vocabulary.canonical("verdict", name)) for name in rule.verdicts)
    clauses = {
        f"a keyword holds {either(rule.topics)}": rule.topics,
        f"its category is {either(rule.categories)}": rule.categories,
        f"the machine verdict is {either(verdicts)}": rule.verdicts,
        f"the reviewer is {either(rule.reviewers)}": rule.reviewers,
        " or ".join([f"its id matches {patterns}"] * bool(patterns) + named): rule.papers,
        f"the model’s novelty score is {rule.min_novelty or 0:g} or more": rule.min_novelty
        is not None,
        f"the review is {'' if rule.contested else 'not '}contested": rule.contested is not None,
        f"the review is from {rule.since} or later": rule.since,
    }
    return ", and ".join(filter(clauses.get, clauses)) or "it has a review"
