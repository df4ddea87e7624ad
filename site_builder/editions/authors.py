"""Which papers list a name, and which list a name that may be the same person's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest

from site_builder.digests import short_digest
from site_builder.model.paper import Paper
from site_builder.text import terms

_Words = tuple[bytes, ...]
# What stands in a list of authors in place of names.
_NO_NAME = re.compile(r"\bet\.? al\b\.?|^(?:\d+ )?others$|^anonymous\b.*|^unknown$", re.IGNORECASE)
_SUFFIX = re.compile(r",? (?:[JS]r|II|III)\b\.?|\d")  # a digit marks an affiliation
_SPELLED_UMLAUT = re.compile(rb"(?<=[aou])e")
_TITLE = re.compile(r",? ?\b(?:Dr|Prof(?:essor)?|Mrs?|M[sx]|Sir|Ph\.? ?D)\b\.?|<?\S+@\S+")
_INITIALS = re.compile(r"\b[A-Z]{2}\b")
_NEARLY_EQUAL = 0.8  # the share of letters that two spellings of a word have in common


@lru_cache(maxsize=2**18)
def words_of(name: str) -> _Words:
    """The given names and then the surname, without case, accents or punctuation."""
    surname, _, given = _SUFFIX.sub("", _NO_NAME.sub("", name)).partition(",")
    return tuple(terms.words(terms.fold([f"{given} {surname}"])))


def are_unknown(paper: Paper) -> bool:
    """Whether the paper may have an author whom papers.jsonl does not name."""
    return not paper.authors or any(map(_NO_NAME.search, paper.authors))


def _names(paper: Paper) -> Iterator[tuple[str, _Words, bool]]:
    """Each name with its words, and whether it is more than a surname before its given name."""
    for name, following in zip_longest(paper.authors, paper.authors[1:], fillvalue=""):
        # "Example, Ann and Other, Bo" is split at its commas too, into surnames and given names.
        may_be_surname = bool(following) and " " not in name
        has_given_name = may_be_surname and (" " not in following or following.endswith("."))
        yield name, words_of(name), not has_given_name
        if may_be_surname:
            yield f"{name}, {following}", words_of(following) + words_of(name), has_given_name


def key_of(name: str) -> str:
    """What an edition keeps of a held author's name."""
    return short_digest(b"".join(words_of(name)))


@lru_cache(maxsize=2**18)
def _loose_words(name: str) -> _Words:
    """The words without titles, with "u" for "ue", and with "AB" as the initials "A. B."."""
    name = _TITLE.sub("", name)
    if not name.isupper():
        name = _INITIALS.sub(lambda initials: " ".join(initials[0]), name)
    return tuple(_SPELLED_UMLAUT.sub(b"", word) for word in words_of(name))


def _may_be_one_word(one: bytes, other: bytes) -> bool:
    """As with an initial, a short form such as "Ann" for "Annie", or a slip in a long word."""
    short, long = sorted((one, other), key=len)
    if long.startswith(short):
        return len(short) != 2 or short == long
    return len(short) > 4 and SequenceMatcher(None, short, long).ratio() >= _NEARLY_EQUAL


def _may_be_one_person(held: _Words, other: _Words) -> bool:
    """They share the given name or the surname, in any order, and the other one fits."""
    shared = {word for word in held if word in other and len(word) > 1}
    own, others = ([word for word in name if word not in shared] for name in (held, other))
    if not (own and others):
        return len(shared) > 1 or held[-1] in shared
    if held[-1] in shared:
        return held[0] in shared or _may_be_one_word(own[0], others[0])
    return held[0] in shared and _may_be_one_word(own[-1], others[-1])


class AuthorIndex:
    """Finds the papers of a few names among many papers."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self._papers: dict[bytes, list[str]] = defaultdict(list)  # by a name's words, joined
        self._spellings: dict[bytes, dict[str, list[str]]] = defaultdict(dict)  # by each word
        for paper in papers:
            for name, words, is_whole in _names(paper):
                if words:
                    self._papers[b"".join(words)].append(paper.id)
                for word in _loose_words(name) if is_whole else ():
                    self._spellings[word].setdefault(name, []).append(paper.id)

    def papers_of(self, author: str) -> list[str]:
        return sorted(set(self._papers.get(b"".join(words_of(author)), ())))

    def papers_by_key(self, keys: Set[str]) -> dict[str, list[str]]:
        """The same for names of which only the `key_of` is known."""
        by_key = ((short_digest(words), papers) for words, papers in self._papers.items())
        return {key: papers for key, papers in by_key if key in keys}

    def similar(self, author: str) -> dict[str, str]:
        """By paper, another name that the same person may have signed it with."""
        words = _loose_words(author)
        found = {
            paper: name
            for end in words[:1] + words[-1:]
            for name, papers in self._spellings.get(end, {}).items()
            if _may_be_one_person(words, _loose_words(name))
            for paper in papers
        }
        own = set(self.papers_of(author))
        return {paper: name for paper, name in found.items() if paper not in own}
