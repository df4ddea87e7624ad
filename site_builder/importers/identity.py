"""Relates a batch's drafts to earlier imports: which review each is, of which paper, and by whom.

A review that is in the folder stays under the paper and the reviewer that it has there.
"""

import re
from collections import defaultdict
from itertools import chain, count, product, starmap
from operator import itemgetter

from site_builder.importers import adoption
from site_builder.importers.batch import Batch, Place
from site_builder.importers.checked import without_version
from site_builder.importers.draft import Draft, LocalName
from site_builder.importers.records_file import RecordsFile, Stored, paper_and_reviewer

_USUAL_METHOD = "progressive"  # OpenAIReview's default
_UNKNOWN_SCOPE = ""  # of a review that --paper named, or that format version 2 imported
_IF_ANOTHER_PAPER = "if it is of another paper, delete its record and import it with --paper"
_IF_NOT_CORRECTED = "unless you corrected it, delete its record and import it again"
_Doubts = dict[tuple[str, str], list[str]]  # by file and remedy, the causes of warnings


def settle(batch: Batch, file: RecordsFile) -> None:
    """Gives each draft its final paper and reviewer, and each paper's line its final id."""
    doubts: _Doubts = defaultdict(list)
    for _, draft in batch.reviews:
        draft.source_digest = draft.digest_of_source() if draft.original else ""
        _find_stored(draft, file)
    _adopt(batch, file, doubts)
    _note_earlier_mistakes(batch, doubts)
    papers = _LocalPapers(batch, file, doubts)
    # By path, so that the order of the files decides no address.
    for place, draft in sorted(batch.reviews, key=lambda item: item[0]):
        if draft.local_name and not draft.stored_id:
            draft.paper = papers.paper_of(draft, draft.local_name, place)
    _name_methods(batch, file)
    _note_shared_names(batch, doubts)
    for (path, remedy), (cause, *others) in doubts.items():
        more = f" ({len(others):,} more like this)" if others else ""
        batch.warn(Place(path), "identity", cause + more, remedy)
    for _, draft in batch.reviews:
        batch.describe(without_version(draft.paper), title=draft.title)
    known = {stored.review.arxiv_id for stored in file.by_id.values()}
    for paper, former in batch.former_papers.items():
        if former in known and paper not in known and paper in batch.papers:
            batch.papers[former] = batch.papers.pop(paper)


def _with_method(draft: Draft) -> str:
    return f"{draft.model} ({draft.method})"


def _reviewers(draft: Draft) -> list[str]:
    """The names under which an import may have filed the review."""
    kind = draft.method.partition("__")[0]
    return [draft.reviewer, *([_with_method(draft), f"{draft.model} ({kind})"] if kind else [])]


def _take(draft: Draft, stored: Stored) -> None:
    draft.stored_id, draft.paper = stored.review.id, stored.review.arxiv_id
    draft.reviewer = stored.review.review_digest.reviewer


def _find_stored(draft: Draft, file: RecordsFile) -> None:
    """By the digest of its source, or else under each id that an import may have given it."""
    review_ids = starmap(draft.id_under, product(draft.papers, _reviewers(draft)))
    for stored in chain([file.by_source.get(draft.source_digest)], map(file.by_id.get, review_ids)):
        if stored and stored.remembered("method") in ("", draft.method):
            _take(draft, stored)
            return


def _adopt(batch: Batch, file: RecordsFile, doubts: _Doubts) -> None:
    """Pairs the drafts that were not found with the records that have no digest, the best first."""
    found = {draft.stored_id for _, draft in batch.reviews}
    unfound = [(place, d) for place, d in batch.reviews if d.original and not d.stored_id]
    orphans = defaultdict(list)  # by the paper's name and the reviewer
    for stored in file.by_id.values() if unfound else ():
        if not (stored.remembered("source_digest") or stored.review.id in found):
            paper, reviewer = paper_and_reviewer(stored.review)
            orphans[stored.remembered("local_name").partition(" ")[2] or paper, reviewer].append(
                stored
            )
    pairs = [
        (match, place, draft, stored)
        for place, draft in unfound
        for paper, name in product(map(without_version, draft.papers), _reviewers(draft))
        for stored in orphans.get((paper, name.casefold()), ())
        if stored.remembered("method") in ("", draft.method)
        and (match := adoption.match(draft, stored.review))
    ]
    sources: dict[str, str] = {}  # by a review's id, as a batch may hold one source twice
    for match, place, draft, stored in sorted(pairs, key=itemgetter(0), reverse=True):
        if draft.stored_id:
            continue
        if sources.setdefault(stored.review.id, draft.source_digest) == draft.source_digest:
            _take(draft, stored)
            if not match.has_same_words:
                cause = (
                    f"review {draft.id[:8]} of {draft.paper} stays, though its words differ here"
                )
                doubts[place.path, _IF_NOT_CORRECTED].append(cause)


def _note_earlier_mistakes(batch: Batch, doubts: _Doubts) -> None:
    for place, draft in batch.reviews:
        if draft.stored_id and draft.paper == draft.former_paper:
            cause = f"an earlier import filed review {draft.id[:8]} under {draft.paper}"
            remedy = "it keeps that address, unless you delete its record and import it again"
            doubts[place.path, remedy].append(cause)
            if draft.paper.startswith("openreview/"):
                batch.papers[draft.paper]["url"] = None  # there is no such forum


def _note_shared_names(batch: Batch, doubts: _Doubts) -> None:
    """Two reviews in one folder, or with one name in a table, may still be of two papers."""
    first_ids: dict[tuple[LocalName, str], str] = {}  # by name and reviewer
    for place, draft in () if batch.options.same_papers else batch.reviews:
        if draft.local_name and not draft.stored_id:
            key = draft.local_name, draft.reviewer
            if first_ids.setdefault(key, draft.id) != draft.id:
                cause = f"a second review is taken to be of {draft.paper}, and supersedes the first"
                doubts[place.path, _IF_ANOTHER_PAPER].append(cause)


class _LocalPapers:
    """Which paper a local name means. The same name in another scope is another paper."""

    def __init__(self, batch: Batch, file: RecordsFile, doubts: _Doubts) -> None:
        self._are_same = batch.options.same_papers
        self._doubts = doubts
        self._papers: dict[tuple[str, str], str] = {}  # by scope and name
        self._taken = {stored.review.arxiv_id.lower() for stored in file.by_id.values()}
        self._paper_by_review: dict[str, str] = {}  # of the batch, so that a copy is no new paper
        scope_by_review = {}
        for review_id, stored in file.by_id.items():
            scope, _, name = stored.remembered("local_name").partition(" ")
            self._papers[scope, name or stored.review.arxiv_id] = stored.review.arxiv_id
            scope_by_review[review_id] = scope
        # A file that holds a stored review is that review's file, moved or exported again.
        self._earlier_scopes: dict[str, dict[str, None]] = defaultdict(dict)
        self._with_scope = {paper for (scope, _), paper in self._papers.items() if scope}
        for _, draft in batch.reviews:
            if draft.local_name and draft.stored_id:
                name, scope, _ = draft.local_name
                self._earlier_scopes[scope][scope_by_review[draft.stored_id]] = None
                self._papers.setdefault((scope, name), draft.paper)
                self._with_scope.add(draft.paper)

    def paper_of(self, draft: Draft, local: LocalName, place: Place) -> str:
        paper = self._paper_by_review.get(copy_key := f"{draft.id} {draft.method}")
        paper = paper or self._known_paper(draft, local) or self._new_paper(local, place)
        self._paper_by_review[copy_key] = self._papers[local.scope, local.paper] = paper
        self._taken.add(paper.lower())
        self._with_scope.add(paper)
        return paper

    def _known_paper(self, draft: Draft, local: LocalName) -> str | None:
        scopes = [local.scope, *self._earlier_scopes[local.scope]]
        if self._are_same:
            if local.paper.lower() in self._taken:
                return local.paper
            scopes.append(_UNKNOWN_SCOPE)
        # A folder's former id may be "ai_reviews", which names no paper.
        names = [local.paper]
        if draft.former_paper.startswith(("openreview/", "openaireview/")):
            names.append(draft.former_paper)
        found = (self._papers.get(key) for key in product(scopes, names))
        return next(filter(None, found), local.paper if self._are_same else None)

    def _new_paper(self, local: LocalName, place: Place) -> str:
        if local.paper.lower() not in self._taken:
            return local.paper
        if local.paper not in self._with_scope and (_UNKNOWN_SCOPE, local.paper) in self._papers:
            cause = f"it is taken for a review of {local.paper}, of which only the name is known"
            self._doubts[place.path, _IF_ANOTHER_PAPER].append(cause)
            return local.paper
        hint = "-".join(re.findall(r"[A-Za-z0-9_]+", local.hint))[:40]
        endings = chain([hint] if hint else [], map(str, count(2)))
        papers = (f"{local.paper[:150]}-{ending}" for ending in endings)
        paper = next(paper for paper in papers if paper.lower() not in self._taken)
        cause = f"{local.paper} is taken for another paper, so this one is {paper}"
        remedy = "if they are one paper, delete its record and import it with --same-papers"
        self._doubts[place.path, remedy].append(cause)
        return paper


def _name_methods(batch: Batch, file: RecordsFile) -> None:
    """One method of a model goes by the model's name, and the others add their own.

    Under one name they would supersede each other. The first to be imported keeps the plain name.
    Of several that come at once, the usual method gets it, or else the first by alphabet.
    """
    drafts = [draft for _, draft in batch.reviews if draft.method]
    plain: dict[tuple[str, str], str] = {}  # by paper and model, the method that has the name
    for stored in file.by_id.values() if drafts else ():
        if method := stored.remembered("method"):
            plain[stored.review.arxiv_id, stored.review.review_digest.reviewer.casefold()] = method
    for draft in drafts:
        if draft.stored_id:
            plain.setdefault((draft.paper, draft.reviewer.casefold()), draft.method)
    new = [draft for _, draft in batch.reviews if draft.method and not draft.stored_id]
    for draft in sorted(new, key=lambda draft: (draft.method != _USUAL_METHOD, draft.method)):
        key = without_version(draft.paper), draft.model.casefold()
        if plain.setdefault(key, draft.method) != draft.method:
            draft.reviewer = _with_method(draft)
