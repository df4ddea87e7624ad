"""What lists show of a review."""

from site_builder import ids, urls
from site_builder.model import vocabulary
from site_builder.model.card import Card
from site_builder.model.edition import sortable
from site_builder.model.review import Review
from site_builder.records import objections

_HIDDEN = {
    vocabulary.WITHHELD: "The {} is not shown.",
    vocabulary.REMOVED: "The editor has removed the {}.",
}


def _is_text(text: str) -> bool:
    """False for an empty field, and for the mark that stands in place of hidden text."""
    return bool(text) and text not in vocabulary.MARKS


def _opening(review: Review) -> str:
    origin = review.review_digest
    texts = (origin.summary, *(passage.text for passage in origin.passages[:4]))
    firsts = (
        next(objections.prose_sentences(t, is_markdown=origin.is_markdown), "") for t in texts
    )
    whole = (first for first in firsts if not any(mark in first for mark in vocabulary.MARKS))
    return next(filter(None, whole), "")


def objection_of(review: Review) -> tuple[str, str]:
    """The line that goes with the verdict, and its stage. If it is hidden, words that say so."""
    origin, comments = review.review_digest, review.referee_report.major_comments
    if origin.imported_from and comments and _is_text(comments[0].comment):
        sentence = objections.objection_in(comments[0].comment, is_markdown=origin.is_markdown)
        hidden = (words for mark, words in _HIDDEN.items() if mark in sentence)
        if not comments[0].section and (words := next(hidden, "")):
            return words.format("main objection"), ""
        return comments[0].section or sentence, "reviewer"
    candidates = [
        (review.desk_editor.headline, "desk editor"),
        (review.skeptic_critique.headline, "skeptic"),
    ]
    for text, stage in candidates:
        if _is_text(text):
            return text, stage
    if mark := review.skeptic_critique.headline:
        return _HIDDEN[mark].format("main objection"), ""
    return _HIDDEN.get(review.desk_editor.headline, "").format("assessment"), ""


def card_of(
    review: Review,
    digest: bytes,
    *,
    redacted: bool,
    withheld: bool,
    has_near_copy: bool,
    has_charge: bool,
) -> Card:
    skeptic, referee, explained = (
        review.skeptic_critique,
        review.referee_report,
        review.pith_extraction,
    )
    stages = (review.model_set.reader, skeptic.model, referee.model, review.desk_editor.model)
    models = [model for model in (*stages, explained.model) if model]
    objection, objector = objection_of(review)
    tests = (review.falsifier, explained.falsifier, skeptic.concrete_test)
    claims = (explained.feed_headline, explained.headline, review.one_line_summary)
    created, origin = review.created_at, review.review_digest
    time = sortable(created) if created else ""
    return Card(
        digest=digest,
        id=review.id,
        paper=review.arxiv_id,
        paper_version=review.paper_version or 1,
        review_version=review.review_version or 0,
        created=time,
        published=time,
        week=ids.week_of(created) if created else "",
        verdict=review.verdict,
        confidence=review.confidence,
        novelty=review.novelty_score,
        risk=review.correctness_risk,
        model=models[0] if models else "",
        one_model=len(set(models)) == 1 if len(models) > 1 else None,
        headline=next(filter(_is_text, claims), ""),
        objection=objection,
        objector=objector,
        skeptic=skeptic.verdict_should_be,
        recommendation=referee.recommendation,
        contested=vocabulary.skeptic_dissents(review.verdict, skeptic.verdict_should_be)
        or vocabulary.referee_dissents(review.verdict, referee.recommendation),
        has_test=any(map(_is_text, tests)),
        redacted=redacted,
        withheld=withheld,
        reviewer=origin.reviewer.strip(),
        imported=bool(origin.imported_from),
        is_markdown=origin.is_markdown,
        score=origin.score if _is_text(origin.score) else "",
        derived=origin.accept_from is not None,
        opening=_opening(review) if origin.imported_from else "",
        has_near_copy=has_near_copy,
        has_charge=has_charge,
        reading_group=review.desk_editor.reading_group,
        would_cite=review.desk_editor.would_cite,
    )


def gist_of(review: Review) -> str:
    subtitle = review.pith_extraction.feed_subtitle
    return f"{review.one_line_summary} {subtitle} {review.review_digest.summary}"


def keywords_of(review: Review) -> dict[str, str]:
    """Each keyword as it is spelled, by its slug."""
    keywords = filter(_is_text, review.pith_extraction.keywords)
    return {urls.slug(keyword): " ".join(keyword.split()) for keyword in keywords}
