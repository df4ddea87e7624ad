"""Whether the authors' comment on arXiv says that the paper was accepted somewhere."""

import re
from functools import lru_cache

_LONGEST = 1000  # arXiv allows 400 characters
_LINK = re.compile(r"(?:https?://|www\.)\S+")
# A full stop after one of these ends no sentence: titles of people, and words of citations.
_ABBREVIATIONS = (
    "prof profs dr mr mrs ms st jr al ed eds vol no nos pp vs cf univ dept inst "
    "proc conf int intl symp trans adv ann acad am amer appl astron astrophys biol bull chem class "
    "commun comp comput eng eur geom grav inf lett mag math mech med mod mon nat natl not nucl "
    "opt phys process quant rep res rev roy sci ser soc stat suppl syst theor "
    "jan feb apr aug sep sept oct nov dec"
)
_NO_END = "".join(rf"(?<!\b{word})" for word in ("[a-z]", *_ABBREVIATIONS.split(" ")))
_SENTENCES = re.compile(rf"(?=\. ){_NO_END}\. |[;|] ", re.IGNORECASE)
# From these words on, a sentence tells of a hope, a refusal or another paper.
_NOT_THIS_PAPER = re.compile(
    r"\b(?:not (?:yet )?(?:been )?(?:accepted|published)|(?:if|once|when|until|after|upon) "
    r"(?:\w+ ){0,3}(?:accept|publi)|extension (?:of|to)|extends|extending|builds? (?:up)?on"
    r"|follow-?up|sequel|supersedes|overlap|based on|comment on|reply to|companion"
    r"|(?:preliminary|earlier|previous|prior|early|short(?:er)?) (?:\w+ )?(?:version|work|paper of)"
    r"|journal (?:version|extension) of|(?:substantially|significantly) (?:extended|expanded)"
    r"|(?:code|data|dataset|models?|weights)s? (?:\w+ ){1,3}(?:published|presented)).*"
)
_ACCEPTED = re.compile(
    r"\b(?:accept+ed|acce?pet?ed|accept (?:by|at|to|in|for)|to appear|will appear|in press"
    r"|appear(?:s|ed|ing) (?:in|at|as)|forthcoming|camera[- ]?ready|published|version of record"
    r"|presented (?:at|in|as|during)|(?:best|outstanding) (?:\w+ )?paper|post-?print)"
)
# A talk, its slides or a course is no publication, unless the sentence also tells of one.
_SPOKEN = re.compile(
    r"\b(?:power ?point|ppt|slides?\b|transparencies|lectures?\b(?! notes in)|seminars?\b|colloqui"
    r"|tutorial|keynote|(?:summer|winter) school|(?:invited|plenary|review|summary) talk"
    r"|talks? (?:\w+ )?(?:given|presented|delivered|at|from)\b|presentation (?:given|from))"
)
_IN_PRINT = re.compile(r"\b(?:accept|appear|in press|publish|proc(?:eedings|\.)|camera)")
# Beside one of these words, a venue's name is no announcement.
_NOT_YET = re.compile(
    r"\b(?:submi(?:t|ssion)|under[ -]?(?:\w+[ -])?(?:review|revi|consideration)|in (?:review|revi)"
    r"|(?:peer[ -])?review(?:ing)? (?:at|by|for|in)\b|revision|reject|withdrawn|format|template"
    r"|style|intended|prepar|planned|target|aim(?:ed|ing)|in progress|thesis|dissertation"
    r"|tech(?:nical)? report|solution|winner|winning|\w+ place\b|(?<!full )version of|proposal)"
)
_VENUE_WORD = re.compile(
    r"\b(?:proceedings|proc\.|conference (?:on|of|for|\(|\d)|symposium|workshop|congress"
    r"|transactions (?:on|of)"
    r"|journal (?:of|on)|findings of|oral\b|spotlight|poster\b|main (?:track|conf)"
    r"|(?:neurips|nips|iclr|icml|cvpr|iccv|eccv|aaai|ijcai|emnlp|naacl|acl|icra|iros|miccai|kdd"
    r"|icassp|interspeech|siggraph|tmlr|jmlr|tpami|tacl|eurographics|coling|corl)(?![a-z]))"
)
# A name with two capitals before a year, as in "ICRA 2025", "CoRL'24" and "ACM MM25".
_NAME_AND_YEAR = re.compile(
    r"\b(?!(?:MSC|PACS|ISBN|ISSN|COVID|GPT|RFC|ISO|TR|CIFAR|LaTeX)\b)[A-Z][a-z]*[A-Z][A-Za-z&+]*\)?"
    r"(?:[ ,-]{0,2}20[0-4]\d|\s?['’`]\s?\d\d|[ -]?[12]\d(?! ?(?:page|fig|tab)))(?![\w-])"
)


@lru_cache(maxsize=65536)  # the page and the CSV both ask, and a preview asks again
def announcement_in(comments: str) -> str:
    """The first sentence that announces an acceptance, or nothing."""
    sentences = _SENTENCES.split(comments[:_LONGEST])
    return next((s.rstrip(". ") for s in sentences if _announces(_LINK.sub("", s))), "")


def _announces(sentence: str) -> bool:
    words = _NOT_THIS_PAPER.sub("", sentence.lower())
    if (spoken := _SPOKEN.search(words)) and not _IN_PRINT.search(words):
        words = words[: spoken.start()]  # as in "ICML 2024, slides at ..."
    if _ACCEPTED.search(words):
        return True
    names_venue = _VENUE_WORD.search(words) or _NAME_AND_YEAR.search(sentence, 0, len(words))
    return bool(names_venue) and not _NOT_YET.search(words)
