import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_builder.text import sentences


@pytest.mark.parametrize(
    "marked",
    [
        "It is copied from J. Smith without credit.| It leaks.",
        "J. A. Smith and É. Galois grew E. coli in the U.S. Army's lab.| Why?",
        "Eqs. (3) and (4) are wrong (Eq. (5) too), cf. Figs. S1 and S2.| So is Thm. B.1.",
        "Dr. Smith et al. (2020) use i.i.d. data, e.g. MNIST, w.r.t. approx. 10 seeds.",
        "See Appendix B.| The proof is wrong, etc.| Nothing holds.",
        'They ask "why?" and stop.| "It is new."| It is not!| Really.',
        r"We need $\max x \text{ s.t. } X! > 0$ here.| It costs $5.| That is $6 less.",
        "A list:\n|- one\n|- two.\n\n|## A heading\n\n|Version 2.1 runs\non.",
    ],
)
def test_where_a_sentence_ends(marked):
    assert sentences.split(marked.replace("|", "")) == [s.strip() for s in marked.split("|")]


@given(st.lists(st.sampled_from([*".?\n $)”", "J", "Eqs", "The", "al", "x", "1", "- ", "\xa0"])))
def test_no_character_is_lost(pieces):
    text = "".join(pieces)
    found = list(sentences.with_parts(text))
    assert "".join("".join(sentence for sentence, _ in found).split()) == "".join(text.split())
    for sentence, parts in found:
        assert "".join("".join(parts).split()) == "".join(sentence.split())
