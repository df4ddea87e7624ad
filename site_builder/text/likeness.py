"""Pairs the texts of two lists that say much the same, judged by the words that they share."""

import re
from collections import defaultdict

_MIN_LIKENESS = 0.35  # as the Dice coefficient of two texts' stems
_MAX_TEXTS_PER_STEM = 30  # a commoner stem suggests no pair, which keeps the cost linear
_WORD = re.compile(r"\w{3,}|\d+")
# Words that say nothing about a text's subject.
FILLER = frozenset(
    re.findall(
        r"\w+",
        "the and are but for not that this these those with which was were has have had its from "
        "should would could can may also than then there their they into such only does been any "
        "all how what when where while whether because please paper authors manuscript still",
    )
)


def _stems(text: str) -> frozenset[str]:
    words = (word for word in _WORD.findall(text.casefold()) if word not in FILLER)
    return frozenset(word.removesuffix("s")[:6] for word in words) or frozenset([text])


def pairs_alike(first: list[str], second: list[str]) -> dict[int, int]:
    """Maps indexes of `first` to indexes of `second`, each used once. The closest pairs win."""
    first_stems, second_stems = list(map(_stems, first)), list(map(_stems, second))
    indexes_by_stem = defaultdict(list)
    for j, stems in enumerate(second_stems):
        for stem in stems:
            indexes_by_stem[stem].append(j)
    scored = []
    for i, stems in enumerate(first_stems):
        rare_stems = (stem for stem in stems if len(indexes_by_stem[stem]) <= _MAX_TEXTS_PER_STEM)
        for j in {j for stem in rare_stems for j in indexes_by_stem[stem]}:
            likeness = 2 * len(stems & second_stems[j]) / (len(stems) + len(second_stems[j]))
            if likeness >= _MIN_LIKENESS:
                scored.append((-likeness, i, j))
    pairs: dict[int, int] = {}
    taken = set()
    for _, i, j in sorted(scored):
        if i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return pairs
