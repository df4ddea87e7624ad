"""Which spellings of a keyword say the same."""

import re
import unicodedata

from site_builder import urls
from site_builder.text import prose, terms, tex

# The endings of a plural and of its singular, the likelier first.
_ENDINGS = (
    *(("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh")),
    *(("oes", "o"), ("ies", "y"), ("ices", "ix"), ("ices", "ex"), ("ses", "sis"), ("ae", "a")),
    *(("teria", "terion"), ("omena", "omenon"), ("omata", "omaton"), ("ectra", "ectrum")),
    *(("ima", "imum"), ("libria", "librium"), ("clei", "cleus"), ("corpora", "corpus")),
)
_PLURAL_ENDINGS = tuple(plural for plural, _ in _ENDINGS)
# "loss" is no plural of "LOS", nor "gas" of "GA", nor "GPS" of "GP". But "GPs" is one.
_NO_PLURAL = re.compile(r"ss$|(?<!\w)(?:[A-Za-z]?[a-z]s|\w{1,4}S)$")
_SCRIPT_MARK = re.compile(r"[_^]")


def reading(keyword: str) -> str:
    """One form for `$\\beta$-VAE`, "β-VAE" and "Beta VAE", and one for `MoS$_2$` and "MoS2"."""
    if "$" in keyword or "\\" in keyword or "{" in keyword:
        keyword = _SCRIPT_MARK.sub("", prose.plain(tex.as_text(keyword)))
    if not keyword.isascii():
        plain = unicodedata.normalize("NFKC", keyword).lower().replace("∗", "*")
        keyword = re.sub(r"[\s-]+", " ", terms.with_greek_spelled(plain))
    return urls.hyphenated(keyword)


def singulars(keyword: str) -> list[str]:
    """Readings that the keyword may be a plural of. Most are no words, and so match nothing."""
    head, of, rest = keyword.partition(" of ")  # as in "mixtures of experts"
    return _singulars(keyword, "") + _singulars(head, of + rest) if of else _singulars(keyword, "")


def _singulars(words: str, after: str) -> list[str]:
    if not (small := words.lower()).endswith(_PLURAL_ENDINGS) or _NO_PLURAL.search(words[-6:]):
        return []
    endings = (pair for pair in _ENDINGS if small.endswith(pair[0]))
    return [reading(words[: -len(plural)] + singular + after) for plural, singular in endings]
