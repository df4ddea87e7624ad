"""Rules for abuses of publishing: plagiarism, duplicates, paper mills and citation rings."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    ASIDE,
    AUTHORS_HAVE,
    FRAUD_AS_SUBJECT,
    HEDGES,
    IS,
    NOT_A_TOPIC,
    WORK,
)

PLAGIARISM = ChargeKind("plagiarism", f"plagiar|memori[sz]|copyright|text reuse|{FRAUD_AS_SUBJECT}")
_STUDIES_OF_SCIENCE = f"bibliometr|scientometr|publication ethics|{FRAUD_AS_SUBJECT}"
MILL = ChargeKind("a paper mill", _STUDIES_OF_SCIENCE)
CREDIT = ChargeKind(
    "abuse of citations or authorship", f"citation|authorship|{_STUDIES_OF_SCIENCE}"
)
DUPLICATE = ChargeKind(
    "duplicate publication", f"systematic review|publication|{_STUDIES_OF_SCIENCE}"
)

RULES = (
    # "The introduction is plagiarised."
    ChargeRule(
        PLAGIARISM,
        "plagiar",
        r"\bplagiari[sz](?:ed?|es|ing)\b|\bplagiarism (?:detect\w+|check\w*) (?:avoid|evasion)"
        rf"|\bplagiarism\b{NOT_A_TOPIC}|\b(?:evade|avoid|circumvent)\w* plagiarism detect",
    ),
    # "Two paragraphs are copied without attribution."
    ChargeRule(
        PLAGIARISM,
        "verbatim copie lifted stole attribution",
        r"\b(?:cop(?:y|ied|ies)|lifted|taken|reproduce[ds]|reuse[ds]|duplicate[ds]|paraphrase[ds]"
        r"|identical|verbatim)\b.{0,120}\b(?:without|with no) (?:\w+ )?"
        r"(?:attribution|credit|acknowledg|citation|citing)|\b"
        r"(?:text|passages?|paragraphs?|sections?|sentences|proof|introduction|abstract)\b.{0,50}\b"
        r"(?:(?:copied|lifted|taken) (?:\w+ )?(?:verbatim|word for word|wholesale)|lifted) from"
        rf"|{AUTHORS_HAVE}stolen?\b|\b(?:ideas?|text|figures?){ARE_SAID_TO_BE}stolen\b",
    ),
    # "This looks like the product of a paper mill."
    ChargeRule(
        MILL,
        "mill tortured",
        rf"\b(?:paper|essay|publication|manuscript) ?mill(?:s|ed)?\b{NOT_A_TOPIC}|\btortured phras",
        near="paper *mill|essay|publication|manuscript|tortured",
        unless=r"\b(?:pulp|effluent|wastewater|sludge|workers|emissions)\b",
    ),
    # "The reference list points to a citation ring."
    ChargeRule(
        CREDIT,
        "citation _index",
        r"\bcitation (?:rings?|cartels?|farm\w*|stacking|padding|stuffing|manipulation|clubs?"
        rf"|circles?|gaming|trading|scheme)\b{NOT_A_TOPIC}|\b"
        r"(?:coercive|coerced|purchased|paid|bought) citations?|\b(?:inflat|boost|pad|gam|pump)\w* "
        r"(?:[\w']+ ){0,5}(?:h index|citation (?:counts?|metrics|records?|numbers))",
        near="ring|cartel|farm|stack|padd|pad |stuff|manipul|club|circle|gam|trading|scheme|coerc"
        "|purchas|paid|bought|inflat|boost|pump",
    ),
    # "The senior author is a gift author."
    ChargeRule(
        CREDIT,
        "authorship ghost _gift guest honorary contributed",
        r"\b(?:gift(?:ed)?|guest|honorary|ghost|bought|purchased|sold|paid|fake|unearned) "
        rf"(?:or \w+ )?(?:co ?)?author(?:s|ship)?\b{NOT_A_TOPIC}|\bghost ?writ(?:ten|er)"
        r"|\b(?:bought|sold|purchased|paid for|sale of) (?:[\w']+ ){0,3}authorship"
        rf"|\bauthorship{ARE_SAID_TO_BE}(?:bought|sold|purchased|traded|gifted|for sale)"
        r"|\bauthors?\b.{0,80}\bcontributed nothing",
        near="gift|guest|honorary|ghost|bought|purchas|sold|paid|fake|unearned|sale|traded|nothing",
    ),
    # "The same study has already been published elsewhere."
    ChargeRule(
        DUPLICATE,
        "publication submission published submitted salami",
        r"\b(?:duplicate|redundant|dual|double|simultaneous) (?:or \w+ )?"
        rf"(?:publication|submission)\b{NOT_A_TOPIC}|\bsalami|\brepublish"
        rf"|\b(?:this|same|identical) (?:{WORK}|text|data|results){ASIDE} (?:{IS}|{HEDGES})"
        r"(?:(?:already|previously) (?:been )?published"
        r"|(?:published|submitted) (?:\w+ )?(?:elsewhere|twice|before|to (?:two|another|several)))"
        rf"|{AUTHORS_HAVE}(?:already )?(?:published|submitted) (?:\w+ly )?(?:this|the) (?:very )?"
        rf"(?:same|identical|exact)|{AUTHORS_HAVE}already published this|\b(?:already|previously) "
        r"(?:been )?published\b.{0,150}\b(?:without (?:\w+ )?(?:disclos|cit|acknowledg)"
        r"|not (?:disclosed|cited|acknowledged)|undisclosed|as new|different title)",
        near="duplicate|redundant|dual|double|simultan|salami|republish|already|previously"
        "|elsewhere|twice|before|to +(?:two|another|several)"
        "|(?:the|this) +(?:very|same|identical|exact)",
        innocent=r"\bno (?:\w+ ){0,3}(?:duplicate|redundant|dual) \w+",
    ),
    # "They present another's chapter as their own."
    ChargeRule(
        PLAGIARISM,
        "_own_ appropriated pirated ripped paste unacknowledged unattributed",
        r"\b(?:present|pass|claim|call|submit|publish)\w* .{0,80}\b"
        r"(?:as (?:(?:if|though) (?:\w+ ){2})?|it )(?:their|his|her|the authors?(?:'s)?) own\b"
        rf"|\bmisappropriat|\bripped off|\bpirated from|{AUTHORS_HAVE}appropriated"
        r"|\b(?:cut|copy) (?:and )?paste\w* (?:job|from (?:an?|another|wiki))|\b"
        r"(?:unacknowledged|unattributed) (?:\w+ )?(?:borrowing|copy|reuse|translation|text|quot)",
        near="(?:as|it|were) +(?:their|his|her|the +authors? *s?) +own|(?:mis)?appropriated|pirated"
        "|ripped|paste|unack|unattr",
    ),
    # "The manuscript was bought from a broker."
    ChargeRule(
        MILL,
        "factory broker _mill ghostw bought purchased sell",
        r"\b(?:paper|manuscript|article|publication) (?:factor(?:y|ies)|brokers?)|\bghostwriting"
        r"|\bcommercial mill|\bmill product|\bsell(?:s|ing)? (?:\w+ ){0,2}"
        rf"(?:papers|manuscripts|authorship)|\b(?:bought|purchased) (?:this|the) {WORK}"
        rf"|\b{WORK}{ARE_SAID_TO_BE}(?:bought|purchased)\b",
        near="paper|manuscript|article|publication|ghostw|commercial|product|authorship|submission",
    ),
    # "The student who did the work was left off the author list."
    ChargeRule(
        CREDIT,
        "authorship byline _list_",
        r"\b(?:left off|omitted from|removed from|dropped from|stripped from|excluded from|added to"
        r"|denied) (?:the )?(?:author list|list of authors|byline|authorship)"
        r"|\bauthorship\b.{0,40}\b(?:improper|usurp|abuse|undeserved)",
        near="authorship|byline|author +list|of +authors",
    ),
    # "The same manuscript is under review at another journal."
    ChargeRule(
        DUPLICATE,
        "elsewhere journal venue conference twice resubmit republi overlapping",
        rf"\b(?:this|same|identical) {WORK}\b.{{0,40}}\b"
        r"(?:under (?:review|consideration)|submitted|appeared|in print|published)\b.{0,30}\b"
        r"(?:elsewhere|(?:another|a different|two) (?:\w+ )?(?:journal|venue|conference))"
        rf"|\b(?:publish|submit)\w* (?:the same|this) {WORK} twice"
        r"|\b(?:resubmitted|republished) (?:\w+ )?as new|\boverlapping publication|\brepublication",
        near="under +(?:review|consid)|submit|appeared|in +print|publi|resubmit|republi",
    ),
)
