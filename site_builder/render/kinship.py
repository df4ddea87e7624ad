"""Why another review is related, in words: "Also on federated learning. Both cite ..."."""

from site_builder.model.review import Review
from site_builder.reading.related import CITED_BY, CITES
from site_builder.records.cited import title_key
from site_builder.render.citations import tidy_title

_MOST_TOPICS = 3
_CITING = {CITES: "This paper cites it.", CITED_BY: "It cites this paper."}


def why_related(common: list[str], spellings: dict[str, str], review: Review) -> str:
    """`common` has topics' slugs, keys of cited works, and the marks CITES and CITED_BY.

    `spellings` has the keywords of `review`, by the slugs of their topics.
    """
    sentences = [words for key, words in _CITING.items() if key in common]
    topics = {key: name for key in common if (name := _topic_name(key, spellings))}
    # Beside "medical image segmentation", "image segmentation" goes without saying.
    names = [
        name
        for key, name in topics.items()
        if not any(other != key and f"-{key}-" in f"-{other}-" for other in topics)
    ]
    if names:
        sentences.append(f"Also on {', '.join(names[:_MOST_TOPICS])}.")
    if works := [key for key in common if key not in topics and key not in _CITING]:
        sentences.append(f"Both cite {_works(works, review)}.")
    return " ".join(sentences)


def _topic_name(slug: str, spellings: dict[str, str]) -> str:
    """The topic as this review spells it, perhaps inside a longer keyword. Empty for no topic."""
    if slug in spellings:
        return spellings[slug]
    for whole, name in spellings.items():
        if f"-{slug}-" in f"-{whole}-":
            start = f"-{name.lower().replace(' ', '-')}-".find(f"-{slug}-")
            return name[start : start + len(slug)] if start >= 0 else slug.replace("-", " ")
    return ""


def _works(keys: list[str], review: Review) -> str:
    if len(keys) > 1:
        return f"{len(keys)} of the same works"
    for work in review.supporting_citations:
        title = work.cited_title or ""
        is_shared = keys[0] in (work.cited_arxiv_id or "") or title_key(title) == keys[0]
        if is_shared and (title := tidy_title(title)):
            return f"“{title.rstrip('.')}”"
    return "the same work"
