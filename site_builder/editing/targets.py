"""Finds the review or the paper that the editor names in a command."""

from difflib import get_close_matches

from site_builder import ids
from site_builder.catalog.catalog import Catalog
from site_builder.editions.questions import Target
from site_builder.editions.stops import KnownNames
from site_builder.invocation import command
from site_builder.model.fate import Fate
from site_builder.model.review import Review
from site_builder.notes.note_faults import SimilarIds
from site_builder.problems import Failure, fail, quoted
from site_builder.records.read import read_record
from site_builder.records.standing import standing
from site_builder.screening.checked import CheckedReview

_MOST_LISTED = 5


def find_review(catalog: Catalog, name: str, *, or_paper: bool = False) -> CheckedReview:
    """The one review whose id is `name` or starts with it, on the site or not."""
    known, reviews = catalog.content.reviews, catalog.fates.by_id
    of_paper = known.get(ids.parse_typed_paper(name), [])
    if or_paper and len(of_paper) == 1 and name not in reviews:
        return of_paper[0]
    named = ids.named_reviews(name, reviews) if name else []
    if len(named) == 1:
        return reviews[named[0]].review
    if named:
        cause = f"{quoted(name)} starts the ids of {len(named):,} reviews"
        raise fail("review", cause, "write more of one, as in " + ", ".join(named[:_MOST_LISTED]))
    status = command("status", content=catalog.editorial.root)
    remedy = f"`{status}` gives the ids, and so does the foot of a review's page"
    starts = {review[: len(name)].lower(): review for review in reviews}
    if of_paper:
        listed = ", ".join(review.card.id for review in of_paper[-_MOST_LISTED:])
        remedy = f"that is a paper; name its review: {listed}"
    elif close := get_close_matches(name.lower(), starts, n=1):
        remedy = f'did you mean "{starts[close[0]]}"?'
    raise fail("review", f"no review has an id that starts with {quoted(name)}", remedy)


def find_paper(catalog: Catalog, name: str, *, to_remove: bool) -> str | None:
    """The paper that `name` means. None if it names a review, or is no paper's id in form."""
    known = catalog.content.reviews
    reviews = [review.card.id for of_paper in known.values() for review in of_paper]
    if name in reviews:
        return None
    paper = ids.parse_typed_paper(name)
    alike = [paper] if paper in known else [p for p in known if ids.loose_paper(p) == paper.lower()]
    if len(alike) == 1:
        return alike[0]
    if not paper or ids.named_reviews(name, reviews):
        return None
    nearest = SimilarIds(known).nearest(paper)
    remedy = "correct the id" + (
        ", or add --in-advance if it is still to come" if to_remove else ""
    )
    remedy = f'did you mean "{nearest}"? If not, {remedy}' if nearest else remedy
    raise fail("paper", f"no readable record reviews {paper}", remedy)


def find_recordless(catalog: Catalog, name: str, *, in_advance: bool) -> Target | None:
    """For a hold or a withdrawal: a paper or a review that has no readable record, now or yet."""
    fates, paper = catalog.fates, ids.parse_typed_paper(name)
    if not name or ids.named_reviews(name, fates.by_id):
        return None
    gone = {item.review: item.paper for item in fates.history.all_gone}
    if len(named := ids.named_reviews(name, gone)) == 1:
        return Target(gone[named[0]], named[0])
    has_record = paper.lower() in map(ids.loose_paper, fates.papers)
    if paper and not has_record and (in_advance or KnownNames(fates).has_paper(paper)):
        return Target(paper, "")
    return None


def review_of_paper(
    catalog: Catalog, paper: str, version: int | None, *, must_be_certain: bool
) -> CheckedReview:
    """The review on the paper's page, or the newest of the version that was named.

    If it `must_be_certain`, a paper with several reviewers is refused. So is always one with a
    published review and another that waits, since the authors may have been sent either.
    """
    of_version = [p for p in catalog.fates.papers[paper] if version in (None, p.card.paper_version)]
    if not of_version:
        raise fail("paper", f"no review read version {version} of {paper}", "leave the version off")
    shown = [placed for placed in of_version if placed.is_shown]
    live = [placed for placed in shown if placed.fate is Fate.LIVE]
    if live and len(live) < len(shown):
        listed = (f"{p.card.id} ({'published' if p in live else 'waiting'})" for p in shown[::-1])
        cause = f"{paper} has a published review, and another that waits"
        raise fail("review", cause, f"name the one that is meant: {', '.join(listed)}")
    reviews = shown or of_version
    cards = standing([placed.card for placed in reviews], catalog.settings.reviewers)
    if must_be_certain and cards[1:]:
        listed = (f"{c.id} ({c.reviewer or catalog.own_reviewer})" for c in cards[:_MOST_LISTED])
        cause = f"{paper} has {len(cards):,} reviewers"
        raise fail("review", cause, f"name one of their reviews: {', '.join(listed)}")
    return catalog.fates.by_id[cards[0].id].review


def as_typed(catalog: Catalog, review: CheckedReview) -> Review:
    """The review as its record has it, before any redaction. Pins are taken from this."""
    typed, problems, *_ = read_record(review.location.read(), catalog.settings.stage_fields)
    if typed is None:
        raise Failure(*map(review.location.place, problems))
    return typed
