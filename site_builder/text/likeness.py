"""Which texts of one list say much the same as which of another, judged by their words."""

import re
from collections import defaultdict

_ALIKE = 0.35  # the Dice coefficient of two texts' words
_COMMONEST = 30  # a word in more texts than this suggests no pair, which keeps the cost linear
_WORD = re.compile(r"\w{3,}|\d+")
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
    """Places in `first` to places in `second`, each used once, the likest pairs first."""
    ours, theirs = list(map(_stems, first)), list(map(_stems, second))
    holding = defaultdict(list)
    for at, stems in enumerate(theirs):
        for stem in stems:
            holding[stem].append(at)
    scored = []
    for at, stems in enumerate(ours):
        rare = (holding[stem] for stem in stems if len(holding[stem]) <= _COMMONEST)
        for other in {other for places in rare for other in places}:
            likeness = 2 * len(stems & theirs[other]) / (len(stems) + len(theirs[other]))
            scored += [(-likeness, at, other)] if likeness >= _ALIKE else []
    pairs: dict[int, int] = {}
    taken = set()
    for _, at, other in sorted(scored):
        if at not in pairs and other not in taken:
            pairs[at] = other
            taken.add(other)
    return pairs
