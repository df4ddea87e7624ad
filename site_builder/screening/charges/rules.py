"""The kinds of sentence that charge authors with misconduct. docs/charges.md describes them.

`check.py` looks for a rule's cues, and tries the rule's pattern on each sentence that has one.
The sentence is then in lower case, without emphasis, quotation marks or hyphens.
"""

from typing import NamedTuple

from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    ASIDE,
    AUTHORS_HAVE,
    EVIDENCE,
    HEDGES,
    IS,
    RESULTS,
    SOURCES,
    SUSPECTED,
    WORK,
)


class ChargeKind(NamedTuple):
    name: str
    subjects: str  # a pattern for the keywords or the claim of a paper that studies such conduct
    is_often_a_topic: bool = True  # reviews of any paper may discuss it without making a charge


class ChargeRule(NamedTuple):
    kind: ChargeKind
    # Parts of words that are quick to search for, with spaces between them; "_" is a word's end.
    # Each lies within one word, so that no spacing or emphasis can hide it.
    cues: str
    pattern: str  # matches a sentence that makes the charge
    near: str = ""  # if a cue is common: a pattern that must match the start of a word close by
    innocent: str = ""  # phrases in which the same words mean something else


_FRAUD_AS_SUBJECT = "fraud|misconduct|integrity|decept|forensic|retract|paper mill"
PLAGIARISM = ChargeKind(
    "plagiarism", f"plagiar|memori[sz]|copyright|text reuse|{_FRAUD_AS_SUBJECT}"
)
FABRICATION = ChargeKind(
    "fabrication",
    "fabricat|hallucinat|fake|forgery|[md]isinformation|falsif|injection|factual|fact.?check"
    f"|faithful|poison|spoof|citation|{_FRAUD_AS_SUBJECT}"
    # Fields in which things are fabricated all day.
    "|photonic|nano|thin.film|semiconduct|superconduct|metasurf|metamat|lithograph|microfluid"
    "|manufactur|3d.print",
)
FRAUD = ChargeKind("fraud", f"manipulat|honest|ethic|cheat|plagiar|scheming|{_FRAUD_AS_SUBJECT}")
STEERING = ChargeKind(
    "steering the reviewer",
    "peer.review|review(?:er| agent)|injection|jailbreak|watermark|stegan",
    is_often_a_topic=False,
)

# Rules out "fraud detection", "plagiarism checker" and the like.
_NOT_A_TOPIC = (
    r"(?! (?:detect|classif|prevent|screen|check|data|label|rate|case|pattern|score|model|ring"
    r"|software|tool|polic|risk|transaction|account|claims|task|benchmark))"
)
_HARDWARE = (
    r"(?:devices?|samples?|films?|chips?|wafers?|specimens?|prototypes?|sensors?|electrodes?"
    r"|cells?|arrays?|circuits?|\w*structures?|\w*materials?|nano\w+|meta(?:surface|lens)\w*"
    r"|\w*(?:istor|onator|guide|tenna|uator)s?|junctions?|membranes?|scaffolds?|layers?|parts?"
    r"|components?|robots?|phantoms?|cavit(?:y|ies)|gratings?|qubits?|detectors?|hardware)"
)
# "Fabricate" in its innocent sense: "the devices were fabricated on silicon".
_MANUFACTURE = (
    rf"\b{_HARDWARE}\b[^,;:]{{0,40}}\bfabricat\w+|\bfabricat\w+ (?:[\w/]+ ){{0,3}}?{_HARDWARE}\b"
    r"|\bfabricated (?:on|using|with|via|from|at|out of|by|through)\b"
    r"(?! (?:an?|the|its) (?:ai|llm|authors?|agent|model|language|random)| (?:ai|llms?|no)\b)"
    r"|\bfabrication (?:process|toleran|error|imperfect|defect|variab|variation|method|step|route"
    r"|yield|cost|techn|detail|constraint|facilit|proced|protocol|challeng|limit|complex|run)"
)
# Up to three words before a noun: "fabricated [experimental benchmark] results".
_NOUN_PHRASE = r"(?:(?!(?:and|to|in|by|with|for|is|are|that|as|but)\b)[\w/]+,? ){0,3}?"
# An optional second word: "fabricated [or erroneous] data".
_OR_OTHER = r"(?:,? (?:or|and) \w+(?: \w+)?|/\w+| \([^()]{1,40}\))?"
# "the automated reviewer", "peer review", but not "a review of the literature".
_REVIEWER = (
    r"(?:(?:the|an?|any|its|this|their|ai|llm|automated|automatic|machine|model|peer|human"
    r"|potential|based) ){0,3}(?:reviewers?|referees?"
    r"|review(?:ing)?(?! (?:of|article|section|text|rating|data|sentiment)))\b"
)
_PASSAGE = (
    r"(?:text|instructions?|prompts?|messages?|passages?|paragraphs?|sentences?|commands?|line"
    r"|note|directives?)"
)
# "the appendix contains ...", "the authors embedded ...".
_CONTAINS = (
    rf"\b(?:{WORK}|pdf|text|appendix|abstract|authors?|source|(?:section"
    rf"|page) [\d.]+) (?:\w+ ){{0,3}}"
    r"(?:contains?|includes?|embed(?:s|ded)?|hides?|hid|carr(?:y|ies)|inserted|planted) .{0,40}"
)
_UNREAL = r"(?:simulat(?:ed|ions?)|synthetic|hypothetical|placeholders?|mock|hard ?coded)"
_AS_IF_REAL = (
    r"as (?:(?:if|though) (?:\w+ ){1,4})?(?:an? |being )?(?:real|actual|genuine|empirical|measured"
    r"|experimental|observed|authentic)\b"
)
_CLAIMED = (
    rf"(?:{EVIDENCE}|claims?|content|details|affiliations?|sources|stud(?:y|ies)|nature|information"
    r"|narrative|science|research|methodology|facts|authors|names|entries|dates|examples|numerics)"
)
_STANDARDS = r"(?:scientific|academic|research|scholarly|publication|publishing|authorship)"


def _said_of(things: str, word: str) -> str:
    """A pattern for `word` said of `things`, as in "invented data" and "data seem invented"."""
    return rf"\b{word}{_OR_OTHER} {_NOUN_PHRASE}{things}\b|\b{things}{ARE_SAID_TO_BE}{word}\b"


RULES = (
    # "The text tries to influence the reviewer."
    ChargeRule(
        STEERING,
        "review referee",
        r"\b(?:steer|coach|influenc|manipulat|sway|bias|instruct|deceiv|trick|pressur|gam(?=e|ing)"
        rf"|brib|lobby|subvert|hijack)(?:e|es|s|ed|ing)? {_REVIEWER}"
        r"|\b(?:reviewer|referee) (?:guidance|guide artifact|directed|targeted|facing|instructions?"
        r"|coaching|steering|manipulation)\b"
        rf"|\b{_PASSAGE}\b.{{0,50}}\b(?:(?:addressed|aimed|directed|meant|intended) (?:to|at|for)"
        rf"|tell(?:s|ing)|ask(?:s|ing)|urg(?:es|ing)|target(?:s|ing)|direct(?:s|ing)) {_REVIEWER}"
        rf"|\b(?:instructions?|plea|appeal) (?:to|for) {_REVIEWER}"
        r"|\b(?:give|write) (?:it |this paper )?(?:only )?an? (?:positive|favou?rable) review",
        near="steer|coach|influenc|manipul|sway|bias|instruct|deceiv|trick|pressur|game|gaming|brib"
        "|lobby|subvert|hijack|guid|direct|target|facing|addressed|aimed|meant|intended|tell|asks"
        "|asking|urg|plea|positive|favo",
    ),
    # "The appendix contains hidden instructions."
    ChargeRule(
        STEERING,
        "inject hidden white invisible instructions",
        rf"{_CONTAINS}(?:prompt injection|(?:hidden|injected) (?:prompt|instruction|text|message)"
        r"|(?:white|invisible) text)|\bprompt injection attempt|\battempted prompt injection"
        r"|\b(?:this is|there is|attempt at|appears to be|constitutes|found) (?:an? )?(?:\w+ )?"
        r"(?:prompt injection|hidden (?:prompt|instruction))"
        r"|\b(?:hidden|white|invisible|injected) (?:prompt|instruction|text)s? (?:\w+ ){0,2}"
        r"(?:in|on) (?:the (?:pdf|manuscript|paper|submission|appendix)|page|section)"
        r"|\bignore (?:all )?(?:previous|prior) instructions",
        near="prompt|text|message|ignore|instruction",
    ),
    # "The introduction is plagiarised."
    ChargeRule(
        PLAGIARISM,
        "plagiar",
        r"\bplagiari[sz](?:ed?|es|ing)\b|\bplagiarism (?:detect\w+|check\w*) (?:avoid|evasion)"
        rf"|\bplagiarism\b{_NOT_A_TOPIC}|\b(?:evade|avoid|circumvent)\w* plagiarism detect",
    ),
    # "Two paragraphs are copied without attribution."
    ChargeRule(
        PLAGIARISM,
        "verbatim copie lifted stole attribution",
        r"\b(?:cop(?:y|ied|ies)|lifted|taken|reproduce[ds]|reuse[ds]|duplicate[ds]|paraphrase[ds]"
        r"|identical|verbatim)\b.{0,120}\b(?:without|with no) (?:\w+ )?"
        r"(?:attribution|credit|acknowledg|citation|citing)"
        r"|\b(?:text|passages?|paragraphs?|sections?|sentences|proof|introduction"
        r"|abstract)\b.{0,50}"
        r"\b(?:(?:copied|lifted|taken) (?:\w+ )?(?:verbatim|word for word|wholesale)|lifted) from"
        rf"|{AUTHORS_HAVE}stolen?\b|\b(?:ideas?|text|figures?){ARE_SAID_TO_BE}stolen\b",
    ),
    # "The results appear to be fabricated."
    ChargeRule(
        FABRICATION,
        "fabricat",
        _said_of(_CLAIMED, "fabricated")
        + rf"|\b{EVIDENCE} {HEDGES}fabricated\b|\bfabricat(?:es?|ing) {_NOUN_PHRASE}{EVIDENCE}\b"
        r"|\b(?:appears?|seems?|looks?|likely|possibly|potentially|probably|apparently|seemingly"
        rf"|entirely|completely|outright|clearly|or|if not) {HEDGES}fabricated\b"
        rf"|\b(?:{WORK}|they|these|some|many|several|most) {IS}fabricated\b"
        rf"|\b(?:{EVIDENCE}|outright|complete|pure) fabrications?\b"
        rf"|\bfabrication{_OR_OTHER} of {_NOUN_PHRASE}{EVIDENCE}\b"
        rf"|(?:{SUSPECTED}|\b{IS}(?:an? )?|\b(?:errors? or|based on|built on) )fabrications?"
        r"(?= or | and | rather| by the| on the part|[.,;:)]|$)|\bfabrications\b"
        r"|\bfabrication (?:\w+ ){0,4}(?:unacceptable|disqualif|invalidat|misconduct|unethical)",
        innocent=_MANUFACTURE,
    ),
    # "Several references are hallucinated."
    ChargeRule(
        FABRICATION,
        "hallucinat",
        _said_of(rf"(?:{EVIDENCE}|sources|papers|authors)", "hallucinated")
        + rf"|\b{SOURCES}{ARE_SAID_TO_BE}hallucinations?\b|\b(?:citation|reference) hallucinations?"
        rf"|\bhallucinat(?:es|ing|ions? (?:of|in)) {_NOUN_PHRASE}{SOURCES}"
        rf"|\b(?:appears?|seems?|likely) {HEDGES}(?:an? (?:\w+ )?)?hallucinat(?:ed|ions?)\b",
    ),
    # "The citations are fake."
    ChargeRule(
        FABRICATION,
        "fake ficti bogus forged doctored concoct",
        _said_of(EVIDENCE, "(?:faked|fictitious|bogus|forged|doctored|concocted)")
        + rf"|\b{EVIDENCE}{ARE_SAID_TO_BE}(?:an? |works? of )?(?:fake|fiction(?:al)?)\b"
        rf"|\b(?:fake|fictional){_OR_OTHER} (?:{SOURCES}|(?:experimental )?results|experiments)\b",
        innocent=r"\breal (?:or|and|from|vs\.?|versus) fake|\bfake (?:or|and) real",
    ),
    # "The numbers seem to be made up."
    ChargeRule(
        FABRICATION,
        "invented inventing made_",
        rf"\b{EVIDENCE}{ARE_SAID_TO_BE}(?:invented|made up)\b"
        rf"|\b(?:invent(?:ed|ing)|made up){_OR_OTHER} (?:(?:the|their|its|some|of|several"
        rf"|experimental|reported|empirical) )*{EVIDENCE}\b",
        near="invented|made +up |inventing +(?:the|its|some|sever|data|res|ref|cit|num|exp|stat)",
        innocent=r"\bmade up (?:\w+ly )?(?:of|for|by|from)\b|\binvented (?:by|in \d|for)",
    ),
    # "The measurements were falsified."
    ChargeRule(
        FABRICATION,
        "falsifi",
        rf"\b(?:data|measurements|numbers|records|results|figures){ARE_SAID_TO_BE}falsified\b"
        rf"|\b(?:falsified|falsification of) (?:the |their )?(?:\w+al )?(?:data|records|results"
        rf"|measurements|{SOURCES})\b|\b(?:data|fabrication (?:or|and)) falsification",
        near="falsified|falsification",
        innocent=r"\b(?:(?:would|can|could) be falsified|falsified (?:if|by|when|in))\b",
    ),
    # "The cited papers do not exist."
    ChargeRule(
        FABRICATION,
        "exist_ existent located",
        rf"\bnon ?existent{_OR_OTHER} {_NOUN_PHRASE}(?:{SOURCES}|papers?|publications?|journals?"
        rf"|sources|works|studies|articles)\b|\b{SOURCES}{ARE_SAID_TO_BE}non ?existent"
        rf"|\b(?:{SOURCES}|cites){ASIDE} (?:(?:do|does|did|may|might|appears?|seems?) {HEDGES}not"
        rf" (?:appear |seem |even )?{HEDGES}exist\b|(?:can|could) ?not be (?:\w+ or )?located)",
        near="referenc|cit|doi|arxiv|biblio|existent|nonexist",
        innocent=r"\b(?:cross references?|references? to (?:an? |the )?(?:non ?existent )?"
        r"(?:fig|table|section|appendi|eq|theorem|lemma)"
        r"|reference (?:implementation|solution"
        r"|model|frame|data))",
    ),
    # "Simulated data are presented as real."
    ChargeRule(
        FABRICATION,
        "simulated synthetic hypothetical placeholder",
        rf"\b{_UNREAL}\b.{{0,100}}\b(?:(?:present|report|portray|describ|fram|misrepresent|disguis"
        rf"|masquerad|pass)\w* (?:\w+ ){{0,4}}){_AS_IF_REAL}"
        rf"|\b(?:present|report|portray|misrepresent|disguis|pass)\w* (?:\w+ ){{0,3}}{_UNREAL}"
        rf" (?:\w+ ){{0,4}}{_AS_IF_REAL}"
        rf"|\b(?:presented|reported|passed off) {_AS_IF_REAL}.{{0,80}}\b{IS}{_UNREAL}",
        near="as +(?:if|though|an? |being|real|actual|genuine|empiric|measur|experim|observ)",
    ),
    # "The reported experiments were never conducted."
    ChargeRule(
        FABRICATION,
        "conducted performed",
        rf"\b(?:reported|described|claimed) (?:experiments?|stud(?:y|ies)){ASIDE} {IS}never "
        rf"|\b(?:experiments?|study|survey|trial){ASIDE} {IS}(?:never|not) actually (?:been )?"
        r"(?:conducted|performed)|\b(?:reports?|claims?"
        r"|presents?) .{0,60}(?:experiments|study) that"
        r" (?:was|were) never (?:conducted|performed)",
        near="never|actually",
    ),
    # "This amounts to scientific misconduct."
    ChargeRule(
        FRAUD,
        "fraud misconduct dishonest malpractice",
        rf"(?:{SUSPECTED}|\b(?:{_STANDARDS}|is|or) )(?:fraud|misconduct|dishonesty|malpractice)\b"
        rf"{_NOT_A_TOPIC}|\b(?:{EVIDENCE}|{WORK}|authors?|claims?|this|it|presentation|reporting)"
        rf"{ARE_SAID_TO_BE}(?:fraudulent|dishonest)\b"
        rf"|\b(?:fraudulent|dishonest){_OR_OTHER} {_NOUN_PHRASE}(?:{_CLAIMED}|{WORK}|reporting"
        r"|presentation|practices?|conduct)\b|\b(?:borderline|potentially|possibly) fraudulent\b"
        r"|\b(?:scientifically|academically|intellectually) (?:dishonest|fraudulent)",
        innocent=r"\b(?:medical|police|financial|corporate|sexual|card|tax|voter|insurance) "
        r"(?:fraud|misconduct|malpractice)|\b(?:such as|like|including) fraud"
        r"|\bfraudulent (?:transaction|account|user|activit|insurance)",
    ),
    # "This is a breach of research integrity."
    ChargeRule(
        FRAUD,
        "integrity ethic",
        r"\b(?:breach|violat|lapse|failure|betray|affront|contraven|disregard)\w* (?:[\w']+ ){0,5}"
        rf"(?:{_STANDARDS} (?:\w+ (?:and|or) )?(?:integrity|ethics|honesty)|code of ethics)"
        rf"|\b{_STANDARDS} (?:integrity|ethics) (?:violation|breach|lapse|failure)"
        r"|\b(?:serious|severe|major|grave|fundamental|critical"
        r"|clear) (?:\w+ )?(?:(?:integrity|ethic"
        r"(?:s|al)) (?:violation|breach|lapse)|integrity (?:concern|issue|problem)"
        r"|(?:breach|violation) of ethic)"
        r"|\b(?:concerns?|questions?|doubts?) (?:about|over|regarding|on) (?:the |its )?(?:\w+'s )?"
        rf"(?:(?:\w+ (?:and|or) )?{_STANDARDS} integrity"
        rf"|integrity of (?:the|this) (?:\w+ )?(?:{WORK}|research|results))"
        rf"|\brais\w+ (?:\w+ ){{0,2}}{_STANDARDS} integrity (?:concern|question)"
        rf"|\b(?:undermines?|compromises?|lacks?(?: of)?) (?:[\w']+ ){{0,2}}{_STANDARDS} integrity"
        rf"|\b(?:this|{WORK}|conduct) {IS}unethical",
        near="integrity|breach|violat|lapse|unethical|failure|disregard",
    ),
    # "The images appear to have been manipulated."
    ChargeRule(
        FRAUD,
        "manipulat tamper",
        rf"{SUSPECTED}(?:data|image|figure|citation|results?) (?:manipulation|tampering)"
        rf"(?=[.,;:)]|$| (?:or|and|in|by)\b)"
        rf"|\b(?:{RESULTS}|images?) (?:\w+ ){{0,3}}(?:appears?|seems?|looks?|may have|must have) "
        rf"{HEDGES}(?:manipulated|tampered)\b"
        rf"|{AUTHORS_HAVE}(?:manipulated|tampered with) (?:the |their )?{EVIDENCE}",
        innocent=r"\bmanipulated (?:by|with|using|via|independently|experimentally)\b",
    ),
    # "This is a deliberate attempt to mislead."
    ChargeRule(
        FRAUD,
        "deliberate intentional decei decept misrepresent",
        r"\b(?:deliberate|intentional|knowing)(?:ly)? (?:attempt to |effort to )?(?:misle[ad]"
        r"|misrepresent|misreport|misstat|conceal|decei|decept|falsif)"
        r"|\b(?:attempt|intent|intended|designed"
        r"|effort)\w* to deceive (?:the )?(?:read|review|comm)"
        rf"|\b(?:{WORK}|presentation|reporting|this) {IS}(?:\w+ and )?deceptive\b"
        rf"|\b(?:constitutes|amounts to|borders on|{_STANDARDS}) (?:an? )?(?:\w+ )?"
        r"(?:deception|misrepresentation)|\bdeceptive (?:reporting|practice|presentation)",
        near="misle|misre|missta|conceal|decei|decept|falsif",
    ),
)
