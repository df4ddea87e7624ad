"""What lists show of a review."""

from site_builder import ids, urls
from site_builder.model import vocabulary
from site_builder.model.card import Card, Keywords
from site_builder.model.review import Review

_NO_OBJECTION = {
    vocabulary.WITHHELD: "The main objection is withheld, awaiting the editor.",
    vocabulary.REMOVED: "The editor has removed the main objection.",
}


def _is_text(text: str) -> bool:
    return bool(text) and text not in vocabulary.MARKS


def _objection(review: Review) -> tuple[str, str]:
    candidates = [
        (review.desk_editor.headline, "desk editor"),
        (review.skeptic_critique.headline, "skeptic"),
    ]
    for text, stage in candidates:
        if _is_text(text):
            return text, stage
    marks = {text for text, _ in candidates}
    return next(((words, "") for mark, words in _NO_OBJECTION.items() if mark in marks), ("", ""))


def card_of(review: Review, digest: bytes, *, redacted: bool, withheld: bool) -> Card:
    skeptic, referee, explained = (
        review.skeptic_critique,
        review.referee_report,
        review.pith_extraction,
    )
    stages = (review.model_set.reader, skeptic.model, referee.model, review.desk_editor.model)
    models = [model for model in (*stages, explained.model) if model]
    objection, objector = _objection(review)
    tests = (review.falsifier, explained.falsifier, skeptic.concrete_test)
    claims = (explained.feed_headline, explained.headline, review.one_line_summary)
    created = review.created_at
    return Card(
        digest=digest,
        id=review.id,
        paper=review.arxiv_id,
        paper_version=review.paper_version or 1,
        review_version=review.review_version or 0,
        created=created.isoformat(timespec="microseconds") if created else "",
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
        reviewer=review.review_digest.reviewer.strip(),
    )


def keywords_of(review: Review) -> Keywords:
    keywords = filter(_is_text, review.pith_extraction.keywords)
    return Keywords.of({urls.slug(keyword): " ".join(keyword.split()) for keyword in keywords})
