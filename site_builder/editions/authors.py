"""Which papers list a name, and which list a name that may be the same person's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from site_builder.model.paper import Paper
from site_builder.text import terms

_Words = tuple[bytes, ...]
# What stands in a list of authors in place of names.
_NO_NAME = re.compile(r"\bet\.? al\b\.?|^(?:\d+ )?others$|^anonymous\b.*|^unknown$", re.IGNORECASE)
_SUFFIX = re.compile(r",? (?:[JS]r|II|III)\b\.?|\d")  # a digit marks an affiliation
_SPELLED_UMLAUT = re.compile(rb"(?<=[aou])e")


@lru_cache(maxsize=2**18)
def words_of(name: str) -> _Words:
    """The given names and then the surname, without case, accents or punctuation."""
    surname, _, given = _SUFFIX.sub("", _NO_NAME.sub("", name)).partition(",")
    return tuple(terms.words(terms.fold([f"{given} {surname}"])))


def are_unknown(paper: Paper) -> bool:
    """Whether the paper may have an author whom papers.jsonl does not name."""
    return not paper.authors or any(map(_NO_NAME.search, paper.authors))


def _names(paper: Paper) -> Iterator[tuple[str, _Words]]:
    yield from ((name, words_of(name)) for name in paper.authors)
    # "Example, Ann and Other, Bo" is split at its commas too, into surnames and given names.
    for surname, given in pairwise(paper.authors):
        if " " not in surname:
            yield f"{surname}, {given}", words_of(given) + words_of(surname)


def _may_be_one_person(one: _Words, other: _Words) -> bool:
    """For names that differ by an initial, a middle name, their order, or "ue" for "ü"."""
    one, other = (tuple(_SPELLED_UMLAUT.sub(b"", word) for word in name) for name in (one, other))
    if sorted(one) == sorted(other):
        return True
    short, long = sorted((one[0], other[0]), key=len)
    return one[-1] == other[-1] and (min(len(one), len(other)) == 1 or short in (long, long[:1]))


def _surname_key(word: bytes) -> bytes:
    return _SPELLED_UMLAUT.sub(b"", word)


class AuthorIndex:
    """Finds the papers of a few names among many papers."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self._papers: dict[bytes, list[str]] = defaultdict(list)  # by a name's words, joined
        self._spellings: dict[bytes, dict[_Words, str]] = defaultdict(dict)  # by surname
        for paper in papers:
            for name, words in _names(paper):
                if words:
                    self._papers[b"".join(words)].append(paper.id)
                    self._spellings[_surname_key(words[-1])].setdefault(words, name)

    def papers_of(self, author: str) -> list[str]:
        return sorted(set(self._papers.get(b"".join(words_of(author)), ())))

    def similar(self, author: str) -> list[str]:
        """The other names that the same person may have signed with."""
        words = words_of(author)
        ends = {_surname_key(word) for word in words[:1] + words[-1:]}
        return sorted(
            name
            for end in ends
            for other, name in self._spellings.get(end, {}).items()
            if b"".join(other) != b"".join(words) and _may_be_one_person(words, other)
        )
