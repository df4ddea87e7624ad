"""Rules for the charge that images or data were manipulated, or that images are duplicated."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    AUTHORS_HAVE,
    EVIDENCE,
    FRAUD_AS_SUBJECT,
    HEDGES,
    NOUN_PHRASE,
    RESULTS,
    SUSPECTED,
)

MANIPULATION = ChargeKind(
    "manipulated images or data",
    f"manipulat|image edit|forgery|deepfake|splicing|tamper|copy.move|{FRAUD_AS_SUBJECT}",
)
_PICTURES = (
    r"(?:images?|figures?|figs?\.?|panels?|blots?|bands?|lanes?|gels?|micrographs?|photo"
    r"(?:graph)?s?|spectr(?:a|um)|traces?|scans?|plots?|curves?|controls?|fields? of view|regions?)"
)
_PHOTOGRAPHS = (
    r"(?:images?|panels?|blots?|bands?|lanes?|gels?|micrographs?|photo(?:graph)?s?|scans?)"
)
# One picture stands for two things.
_AS_OTHER = (
    r"\b(?:relabell?ed|(?:represent|labell?|present|captio|depict|purport|attribut|claim"
    r"|supposed)\w* (?:\w+ ){0,4}(?:different|another|distinct|separate|independent|unrelated)"
    r"|(?:for|as) (?:\w+ ){0,2}different (?:\w+ )?"
    r"(?:samples|patients|treatments|animals|proteins|experiments|cell lines|groups|conditions))"
)
# In these tasks pictures are changed and copied all day.
_HONEST_EDITING = (
    r"augment|\btraining (?:set|data|images)|\btest (?:set|split)|dedup|\bdatasets?\b|\busers?\b"
    r"|\bmrna|\bexons?\b|redundant|\btypo|by mistake|sequenced|plasmid"
)

RULES = (
    # "The images appear to have been manipulated."
    ChargeRule(
        MANIPULATION,
        "manipulat tamper",
        rf"{SUSPECTED}(?:data|image|figure|citation|results?) (?:manipulation|tampering)"
        rf"(?=[.,;:)]|$| (?:or|and|in|by)\b)|\b(?:{RESULTS}|images?) (?:\w+ ){{0,3}}"
        rf"(?:appears?|seems?|looks?|may have|must have) {HEDGES}(?:manipulated|tampered)\b"
        rf"|{AUTHORS_HAVE}(?:manipulated|tampered with) (?:the |their )?{EVIDENCE}",
        innocent=r"\bmanipulated (?:by|with|using|via|independently|experimentally)\b",
    ),
    # "The bands in lane 3 have been spliced."
    ChargeRule(
        MANIPULATION,
        "splic photoshop retouch doctor airbrush cloned cloning pasted altered manipulat tamper"
        " erased",
        rf"\bphotoshopp|\b{_PICTURES}\b.{{0,80}}\b(?:(?:been|was|were|is|are|looks?|appears?"
        rf"|seems?) {HEDGES}(?:\w+,? (?:and |or )?)?(?:spliced|retouched|doctored|airbrushed|cloned"
        r"|tampered|(?:copied and |copy |cut and )pasted|pasted (?:in|from))|(?:digitally"
        r"|selectively|deliberately|improperly|inappropriately) (?:altered|manipulated|erased)"
        r"|(?:signs?|evidence|traces) of (?:\w+ )?(?:splicing|cloning|tampering|manipulation"
        rf"|retouching)|splice (?:lines?|marks?))\b|\bcloning tool|\bairbrushed out|{AUTHORS_HAVE}"
        rf"(?:copy pasted|spliced|doctored|retouched|digitally \w+) {NOUN_PHRASE}{_PICTURES}"
        r"|\b(?:undisclosed|undeclared) (?:\w+ )?(?:splicing|manipulation|editing)",
        unless=_HONEST_EDITING,
    ),
    # "Figure 2b is the same micrograph as 4a, rotated and given another label."
    ChargeRule(
        MANIPULATION,
        "duplicat reused recycled rotated flipped mirrored relabel identical same_",
        rf"\b(?:duplicated|recycled|relabell?ed) {NOUN_PHRASE}(?:blots?|bands?|lanes?|micrographs?"
        r"|panels?)\b|\b(?:image|band|panel) duplication|\b(?:blots?|bands?|lanes?|micrographs?"
        rf"|gels?){ARE_SAID_TO_BE}(?:duplicat|reused|recycled)|\b(?:same|identical|duplicat\w+"
        rf"|reused?) {NOUN_PHRASE}{_PHOTOGRAPHS}\b.{{0,120}}{_AS_OTHER}|\b{_PICTURES}\b.{{0,100}}\b"
        rf"(?:identical|duplicat\w+|reused|recycled|cop(?:y|ies))\b.{{0,120}}{_AS_OTHER}"
        r"|\b(?:different|distinct|independent)\b.{0,60}\b(?:identical|the same) noise\b"
        r"(?! (?:level|sch|dist|var|scale|vector|model))"
        r"|\bsame (?:image|photo\w*|blot|micrograph) with (?:a )?different label"
        rf"|\b{_PICTURES}\b.{{0,120}}\b(?:flipped|mirrored|rotated|shifted)\b.{{0,40}}\brelabell?ed"
        rf"|\b{_PICTURES}\b.{{0,80}}\b(?:rotated|flipped|mirrored)(?:,? (?:and )?\w+)? "
        r"(?:cop(?:y|ies)|duplicates?|versions?) of (?:the (?:\w+ ){1,3}in )?(?:fig|panel|the one)",
        near="noise|trace|image|panel|blot|band|lane|micrograph|gel|photo|fig|spectr|scan",
        unless=_HONEST_EDITING,
    ),
)
