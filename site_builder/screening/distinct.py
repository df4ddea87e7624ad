"""The reviews of each paper, each once, although a record may have been exported twice."""

from site_builder.files import readable
from site_builder.problems import Problem, quoted
from site_builder.screening.checked import CheckedReview

ReviewsByPaper = dict[str, list[CheckedReview]]  # by the paper's id, the newest review last


def age(review: CheckedReview) -> tuple[int, int, str, str]:
    """A sort key. Of one reviewer's reviews of a paper, the last supersedes the others."""
    card = review.card
    return card.paper_version, card.review_version, card.created, card.id


def by_paper(reviews: list[CheckedReview], problems: list[Problem]) -> ReviewsByPaper:
    papers: ReviewsByPaper = {}
    for review in _distinct(reviews, problems):
        papers.setdefault(review.card.paper, []).append(review)
    for of_one_paper in papers.values():
        if len(of_one_paper) > 1:
            of_one_paper.sort(key=age)
    return papers


def _distinct(reviews: list[CheckedReview], problems: list[Problem]) -> list[CheckedReview]:
    """Two different records with one id are an error, and both are left out.

    A record that is exported again with a further stage is no different record, and replaces the
    one that lacks the stage.
    """
    by_id: dict[str, CheckedReview] = {}
    disputed = set()
    for review in sorted(reviews, key=lambda review: -len(review.part_digests)):
        first = by_id.setdefault(review.card.id, review)
        if first is not review and not set(review.parts) <= set(first.parts):
            other = f"{readable(first.location.path)}:{first.location.line}"
            cause = f"{quoted(review.card.id)} is also the id of a different record, at {other}"
            problem = Problem(
                "error", "identity", cause, "delete one, or give it an id of its own", "id"
            )
            problems.append(review.location.place(problem))
            disputed.add(review.card.id)
    # A record that came once with an id and once without is one review, under the id that it has.
    with_own_id = {review.parts[0] for review in by_id.values() if not review.id_is_derived}
    return [
        review
        for review_id, review in by_id.items()
        if review_id not in disputed
        and not (review.id_is_derived and review.parts[0] in with_own_id)
    ]
