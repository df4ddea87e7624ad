"""Spots text that charges a paper's authors with misconduct.

It matches English phrasing, so it narrows the editor's reading and cannot replace it. Cheap
cue words find the few sentences that are worth a regular expression.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

_REACH = 220  # bytes on each side of a cue
_SENTENCE_END = re.compile(rb"\. (?<! eq\. )(?<!fig\. )(?<!sec\. )(?<! al\. )(?<!\.[ge]\. )")
_DENIAL = re.compile(r"(?:\b(?:no|not|never|nor|nothing|neither)|n't)\b(?! only)[^,;:]{0,45}$")
# In a review of a paper about the same thing, a charge must point at the paper itself.
_THE_PAPER = re.compile(
    r"\b(?:manuscript|submi(?:ssion|tted)|pdf|(?:section|table|figure|fig\.|appendix) ?[\da-z]\b"
    r"|(?:the|this) paper (?:itself|contains|includes|is|was|plagiar)|reported (?:result|number)"
    r"|the authors (?:\w+ ){0,4}(?:plagiari[sz]ed|fabricated|falsified|faked|committed|copied))"
)
_EVIDENCE = (
    r"(?:data(?: ?sets?| points?)?|results?|numbers|values|scores|figures?|tables?|plots?|curves?"
    r"|measurements|experiments|references?|citations?|bibliography|quot(?:es|ations)|statistics"
    r"|error bars|p-values|blots?|findings)"
)
_HEDGES = r"(?:(?:to|be|have|been|also|all|almost|\w+ly|in part|at least) ){0,5}"
_SEEMS = rf"(?:is|are|was|were|has|have|appears?|seems?|looks?|may|might|must|could) {_HEDGES}"
_SUSPECTED = (
    r"\b(?:evidence of|signs? of|suspicions? of|suspect(?:ed)?|suggest(?:s|ing|ive of)?|amounts? to"
    r"|constitutes?|indicat\w+(?: of)?|points? to|borders? on|looks like|consistent with|case of"
    r"|(?:concerns?|questions?) (?:about|of|over)|possibility of|possible|potential|apparent"
    r"|likely|outright|blatant|clear|this is|committed|guilty of|investigated? for)"
    r" (?:\w+[ -]){0,3}"
)
_AS_A_SUBJECT = (
    r"(?![ -](?:detect|classif|prevent|screen|check|data|label|rate|case|pattern|score|model|ring"
    r"|process|toleran|error|imperfect|defect|variation|method|step|route|yield|of (?:an?|the) ))"
)
_AUTHORS = rf"\b(?:authors?|they|paper|manuscript) (?:{_SEEMS}|{_HEDGES})"
_JUDGE = (
    r"(?:(?:the|an?|any|its|this|their|ai|llm|automated|automatic|machine|model|peer|human"
    r"|potential|llm-based|ai-based)[ -]){0,3}"
    r"(?:reviewers?|referees?|review(?! (?:of|article|section|score|text|rating|data|sentiment))"
    r")\b"
)
_PASSAGE = r"(?:text|instructions?|prompts?|messages?|passages?|paragraphs?|sentences?|commands?)"


class _Rule(NamedTuple):
    name: str
    cues: tuple[str, ...]
    subjects: tuple[str, ...]  # a paper is about this if its keywords or claim hold one
    pattern: str


_RULES = (
    _Rule(
        "plagiarism",
        ("plagiar", "verbatim", "word for word", "word-for-word", "copied", "lifted", "stole"),
        ("plagiar", "memoriz", "memoris", "copyright", "text reuse"),
        rf"\bplagiari[sz](?:ed|es|ing)\b|\bplagiarism\b{_AS_A_SUBJECT}"
        r"|\b(?:copied|lifted|taken|reproduced)\b.{0,120}\b(?:without|with no) (?:\w+ )?"
        r"(?:attribution|credit|acknowledg|citation|citing)"
        r"|\b(?:text|passages?|paragraphs?|sections?|sentences|proof|introduction|abstract)\b.{0,50}"
        r"\b(?:copied|lifted) (?:\w+ )?(?:verbatim|word.for.word) from"
        rf"|{_AUTHORS}stolen?\b",
    ),
    _Rule(
        "fabrication",
        ("fabricat", "falsifie", "falsification", "faked", "forged", "doctored", "made up"),
        ("fabricat", "hallucinat", "fake", "forgery", "misinformation", "falsif", "injection"),
        rf"\b{_EVIDENCE}\b(?:(?!devices?|samples?|films?).){{0,60}}? {_SEEMS}"
        r"(?:fabricated|faked|forged|doctored|made up)\b(?! (?:of|on|using|with|via|from)\b)"
        rf"|\b(?:data|measurements|numbers|records)\b.{{0,40}}? {_SEEMS}falsified\b(?! (?:if|by))"
        rf"|\b(?:fabricated|falsified|faked|forged|doctored) (?:(?:the|their|its|some|of) )*"
        rf"(?:(?:reported|experimental|or \w+) )?{_EVIDENCE}\b"
        rf"|\b(?:data|results?|citation|reference) (?:fabrication|falsification){_AS_A_SUBJECT}"
        rf"|\b(?:fabrication|falsification) of (?:the )?(?:data|results|measurements|references)"
        r"|\b(?:evidence of|suspicions? of|suspect|suggests?|amounts to|outright|points to) "
        r"fabrication(?= or |[.,;]|$)",
    ),
    _Rule(
        "fraud",
        ("fraud", "misconduct", "manipulat", "dishonest", "deliberately", "intentionally"),
        ("fraud", "misconduct", "manipulat", "integrity", "decept", "forensic", "retract"),
        rf"{_SUSPECTED}(?:fraud|misconduct|dishonesty)\b{_AS_A_SUBJECT}"
        rf"|\b(?:research|scientific|academic) (?:fraud|misconduct|dishonesty)\b{_AS_A_SUBJECT}"
        rf"|{_SUSPECTED}(?:data|image|figure|citation) manipulation{_AS_A_SUBJECT}"
        rf"|\b(?:{_EVIDENCE}|images?|paper|authors?)\b.{{0,40}}? {_SEEMS}"
        r"(?:fraudulent|dishonest|manipulated(?! (?:by|with|using|via|in)\b))\b"
        rf"|{_AUTHORS}manipulated (?:the |their )?{_EVIDENCE}"
        r"|\b(?:deliberately|intentionally) (?:misle[ad]|misrepresent|misreport|conceal|deceiv)",
    ),
    _Rule(
        "steering the reviewer",
        (
            *("reviewer", "referee", "the review", "peer review", "peer-review", "ai review"),
            *("e review", "d review", "prompt injection", "prompt-injection", "hidden prompt"),
            *("hidden instruction", "hidden text", "white text", "invisible text", "previous ins"),
        ),
        ("peer review", "peer-review", "reviewer", "injection", "jailbreak", "watermark", "stegan"),
        r"\b(?:steer|coach|influenc|manipulat|sway|bias|instruct|deceiv|trick|pressur|gam(?=e|ing)"
        rf"|brib|lobby)(?:e|es|s|ed|ing)? {_JUDGE}"
        r"|\b(?:reviewer|referee)[ -](?:guid|direct|target|facing|instruct|coach|steer|manipul)"
        rf"|\b{_PASSAGE}\b.{{0,50}}\b(?:(?:addressed|aimed|directed|meant|intended) (?:to|at|for)"
        rf"|tell(?:s|ing)|ask(?:s|ing)|urg(?:es|ing)|target(?:s|ing)) {_JUDGE}"
        rf"|\b(?:instructions?|plea|appeal) (?:to|for) {_JUDGE}"
        r"|\b(?:manuscript|paper|pdf|submission|text|appendix|abstract|section [\d.]+) (?:\w+ )?"
        r"(?:contains|includes|embeds|hides|carries) .{0,40}"
        r"(?:prompt.injection|hidden (?:prompt|instruction|text)|(?:white|invisible) text)"
        r"|\bignore (?:all )?previous instructions"
        r"|\b(?:give|write) (?:it |this paper )?(?:only )?an? (?:positive|favou?rable) review",
    ),
)
_CUES = [(cue.encode(), rule) for rule in _RULES for cue in rule.cues]
_FIND_CUES = BytesAhoCorasick(
    [cue for cue, _ in _CUES], MatchKind.LeftmostFirst, Implementation.DFA
)
_compiled = cache(re.compile)


def _cued_sentences(texts: list[str]) -> Iterator[tuple[str, _Rule, str]]:
    encoded = list(map(str.encode, texts))
    data = b"\n".join(encoded).lower()
    cues = _FIND_CUES.find_matches_as_indexes(data)
    ends = list(accumulate([len(text) + 1 for text in encoded])) if cues else []
    looked_at: dict[str, int] = {}
    for cue, start, end in cues:
        rule = _CUES[cue][1]
        if end <= looked_at.get(rule.name, 0):
            continue
        before = data[max(0, start - _REACH) : start].rpartition(b"\n")[2]
        after = data[start : start + _REACH].partition(b"\n")[0]
        after = _SENTENCE_END.split(after, 1)[0]
        looked_at[rule.name] = start + min(len(after), _REACH // 2)
        sentence = _SENTENCE_END.split(before)[-1] + after
        yield texts[bisect(ends, start)], rule, sentence.decode(errors="ignore")


def charges_in(texts: list[str], about: str) -> dict[str, str]:
    """The texts that make a charge, each with its kind. `about` tells the paper's subject."""
    found: dict[str, str] = {}
    for text, rule, sentence in _cued_sentences(texts):
        if text in found:
            continue
        starts = (match.start() for match in _compiled(rule.pattern).finditer(sentence))
        if any(not _DENIAL.search(sentence, max(0, at - 60), at) for at in starts):
            is_subject = any(subject in about.lower() for subject in rule.subjects)
            if not is_subject or _THE_PAPER.search(sentence):
                found[text] = rule.name
    return found


def charged_sentences(text: str, about: str) -> list[str]:
    """Each sentence of one text that makes a charge, as it was typed."""
    if not charges_in([text], about):
        return []
    sentences = re.split(r"(?<=[.!?])\s+(?=[A-Z])", text.strip())
    return [sentence for sentence in sentences if charges_in([sentence], about)] or [text.strip()]
