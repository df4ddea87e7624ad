"""Patterns that the rules for charges share, and patterns for the phrases that make no charge.

Each pattern reads one sentence in lower case, with single spaces, and without emphasis, quotation
marks or hyphens.
"""

# What a paper offers in support of itself.
SOURCES = (
    r"(?:references?|citations?|bibliograph(?:y|ies|ic entries)|reference list|dois?"
    r"|arxiv (?:ids?|identifiers?|numbers?)|cited (?:\w+ )?(?:papers?|works?|sources?|articles?"
    r"|stud(?:y|ies)|literature|authors?|journals?)|(?:papers?|works?|sources?|studies) cited)"
)
RESULTS = (
    r"(?:data(?: ?sets?| points?)?|results?|numbers|values|scores|figures?|tables?|plots?|curves?"
    r"|measurements?|experiments?|quot(?:es|ations)|statistics|error bars|p values|blots?|findings"
    r"|performance|benchmarks?|baselines?|comparisons?|analys[ie]s|proofs?|cohorts?|logs|records"
    r"|evidence|metrics|outcomes|evaluations?|validation|improvements|gains|accuracies|interviews"
    r"|readings|observations|number|percentages|samples? sizes?|effect sizes|timings|transcripts"
    r"|(?:survey|participant) responses|participants|respondents|patients"
    r"|(?:user|case|human) stud(?:y|ies)|approval)"
)
EVIDENCE = rf"(?:{SOURCES}|{RESULTS})"
WORK = r"(?:paper|manuscript|submission|study|work|article)"
AUDIENCE = r"(?:readers?|reviewers?|referees?|editors?|community|committee|public|journal)"
# Those who wrote it. "They" is not among them, as it may be anything.
PEOPLE = (
    r"(?:(?:co ?)?authors?|(?:the|these|this) (?:researchers?|investigators?|team|group|lab|people"
    r"|person|writers?|pi)|whoever (?:wrote|ran|did|designed|produced) (?:this|the|these)(?: \w+)?)"
)

# Words that may stand between a verb and its claim: "seem [to have been entirely] invented".
HEDGES = (
    r"(?:(?:to|be|have|been|being|also|all|both|either|almost|most|very|well|in fact|in part"
    r"|at least|themselves|itself|therefore|thus|just|like|as|if|they|were|ai|llm|\w+ly) ){0,6}"
)
# A linking verb with its hedges: "are", "appear to be", "may well have been".
IS = (
    r"(?:is|are|was|were|has|have|being|appear(?:s|ed|ing)?|seem(?:s|ed|ing)?|looks?|reads?|may"
    rf"|might|must|could|turns? out|proved?) {HEDGES}"
)
# Words between a subject and its verb, such as "in Table 3" or "(e.g. [4], [7])". They never start
# a new clause.
ASIDE = (
    r"(?: \([^()]{0,120}\)|,? (?!(?:that|which|who|how|why|when|whether|because|if|but|shows?"
    r"|suggests?|indicates?|confirms?)\b)[^ ;:]{1,30}+){0,10}?,?(?: (?:that|which))?"
)
# All between a subject and the charge, with perhaps a milder word first: "the data [in Table 3 seem
# wrong or] invented".
ARE_SAID_TO_BE = rf"{ASIDE} {IS}(?:(?:[\w/]+,? ){{1,4}}(?:or|and|if not) {HEDGES}|\w+/)?"
# "the authors appear to have", "they simply".
AUTHORS_HAVE = rf"\b(?:{PEOPLE}|they|he|she|someone|{WORK}|ai|agent) (?:{IS}|had |{HEDGES})"
# Words that lead up to a charge as a noun: "evidence of", "amounts to", "possible".
SUSPECTED = (
    r"\b(?:(?:evidence|signs?|suspicions?|suggestive|indicative|indications?|case|form|act|instance"
    r"|possibility|appearance|hallmarks?|guilty|admission|pattern) of|suspect(?:ed)?"
    r"|suggest(?:s|ing)?|(?:amount|point)(?:s|ing)? to|tantamount to|constitut\w+|represents?"
    r"|indicat(?:es?|ing)|impl(?:y|ies|ying)|(?:border|verg)\w+ on|looks like|consistent with"
    r"|(?:concerns?|questions?|doubts?|flags?) (?:about|of|over|regarding|for)|possible|potential"
    r"|apparent|likely|probable|outright|blatant|clear|obvious|serious|severe|egregious|such|this"
    r"|rule out|commit(?:s|ted)|engaged? in|investigated? for) "
    r"(?:(?!(?:in|during|for|the|with|from) )[\w/]+,? ){0,6}?"
)
# For the keywords of a paper that studies misconduct of any kind.
FRAUD_AS_SUBJECT = "fraud|misconduct|integrity|decept|forensic|retract|paper mill"
# Rules out "fraud detection", "plagiarism checker" and the like.
NOT_A_TOPIC = (
    r"(?! (?:detect|classif|prevent|screen|check|data|label|rate|case|pattern|score|model|ring"
    r"|software|tool|polic|risk|transaction|account|claims|task|benchmark))"
)
# Up to three words before a noun: "fabricated [experimental benchmark] results".
NOUN_PHRASE = r"(?:(?!(?:and|to|in|by|with|for|is|are|that|as|but)\b)[\w/]+,? ){0,3}?"
# An optional second word: "fabricated [or erroneous] data".
OR_OTHER = r"(?:,? (?:or|and) \w+(?: \w+)?|/\w+| \([^()]{1,40}\))?"
CLAIMED = (
    rf"(?:{EVIDENCE}|claims?|content|details|affiliations?|sources|stud(?:y|ies)|nature|information"
    r"|narrative|science|research|methodology|facts|authors|names|entries|dates|examples|numerics)"
)

# Up to a semicolon, a colon, or a word that starts a new clause, such as "but".
_REST_OF_CLAUSE = (
    r"(?:(?!\b(?:but|yet|however|although|though|while|whereas|so|because|since|unfortunately)\b"
    r"|\band (?:the|its|their|this|it|several|some|many|most)\b"
    r"|, (?:which|\w+ing|the|it|this)\b)[^;:])*"
)
_FAULT = (
    r"(?:fabricat|falsif|plagiar|fraud|misconduct|hallucinat|dishonest|manipulat|fake|invent"
    r"|duplicat|splic|conceal|bad faith|paper mill|lying|lied|cheat|incompeten|undisclosed)"
)
# A quick test that spares the slow DENIED, which never matches unless this does.
NEGATION = r" (?:no|never|neither|n/a|un|without|little|free|rather|instead|avoid)"
# A clause that denies a charge: "no evidence of fraud", "not fabricated", "plagiarism: none". Only
# these forms count, as "there is no doubt that" and "we cannot rule out" deny nothing.
DENIED = (
    r"\b(?:(?:no|not (?:\w+ ){0,2}any|without(?: any)?|nor any|little) (?:\w+ ){0,3}?(?:evidence"
    r"|signs?|indications?|reasons?|suggestion|hints?|concerns?|issues?|grounds|basis|suspicion"
    r"|instances?|attempts?)|nothing|none of|neither|free (?:of|from)|(?:not|never) (?:\w+ly |to "
    r"|mean to |wish to )?(?:suggest|believ|think|alleg|accus|impl[yi]|claiming|say|suspect|find"
    rf"|see|regard|detect|amount|constitut|indicat|rais|contain)\w*)\b{_REST_OF_CLAUSE}"
    r"|(?<!\bif )\b(?:no|not|never|nor|without|rather than|instead of|unlikely|avoids?|avoiding) "
    r"(?:(?:to|be|been|have|an?|any|the|appear|seem|look|of|case|sign|evidence|data|research"
    r"|scientific|academic|try|attempt|(?!only|merely|simply)\w+ly|apparent|obvious|outright"
    rf"|deliberate) ){{0,4}}(?:{_FAULT}|violat|breach|copied|made up|decei|decept|misrepresent"
    rf"|steer|influenc|hidden|prompt|unethical|intentional|deliberate){_REST_OF_CLAUSE}"
    rf"|\b{_FAULT}[\w ]{{0,30}}(?:(?:is|are|was|were) (?:not|un) ?(?:found|detected|suspected"
    r"|likely|evident|apparent|an? (?:concern|issue))|: (?:none|no|n/a)\b)"
)
# A clause that tells what the paper is about, or what could happen in the world.
TOPIC = (
    r"\b(?:investigat(?:es|ing)|studies (?:how|the|whether)|examin(?:es|ing)|explor(?:es|ing)"
    r"|address(?:es|ing)?|tackl(?:es|ing)|discuss\w*|surveys|propos(?:es|ing)|introduc(?:es|ing)"
    r"|analy[sz]es|focus\w* on|aims? to|designed to|warn\w*|highlights|documents|catalog\w+"
    r"|detect(?:s|ed|ing|ion|ors?)?|identif(?:y|ies|ying)|flag(?:ging)?|catch\w*|spot(?:s|ting)?"
    r"|classif\w+|distinguish\w*|prevent\w*|(?<!not )mitigat\w+|reduc(?:e|es|ing|tion)|combat\w*"
    r"|deter|curb\w*|eliminat\w+|minimi[sz]\w+|against|(?:risks?|problem|threats?|dangers?|rates?"
    r"|prevalence|rise|spread|topic|taxonomy|types|detection|cases|examples) (?:of|like|such as)"
    r"|(?:analysis|overview|taxonomy|survey) of [^;:]*(?:categories|types|risks|areas|threats): \w+"
    r"|(?:overview|survey) of|covers|covering|case studies|illustrat\w+|ranging from|prone to"
    r"|tend(?:s|ency)? to|vulnerab\w+|susceptib\w+|misuse\w*|abused?|potential (?:for|to)"
    r"|(?:can|could|may|might|would|will) (?:\w+ly |also )?(?:be (?:\w*used|exploited)|lead"
    r"|generate|produce|enable|facilitate|encourage|fabricate|hallucinate|invent|introduce|cause"
    r"|create|result)|(?:llms|models|agents|chatbots|attackers?|adversar(?:y|ies)|students|users) "
    r"(?:that|who|can|often|frequently|sometimes|still)|(?:finds?|shows?|demonstrates?|argues?) "
    rf"(?:that|how)|(?:check|screen|test|filter)\w* (?:for|out))\b{_REST_OF_CLAUSE}"
)
# "The authors lied": no paper is about that.
_OWN_DEED = (
    rf"{PEOPLE} (?:{IS}|{HEDGES})(?:plagiari[sz]ed|fabricated|falsified|faked|committed|lied|lying"
    r"|cheated|concealed|deceived|misled|rigged|doctored|hid|made up)"
)
# Signs that the reviewer speaks of this paper's own faults, whatever else the sentence is about.
ACCUSING = (
    r"\b(?:appears?|seems?|seemingly|apparently|suspect|suspicio\w+|unacceptable|disqualif\w+"
    r"|desk reject\w*|its own|their own|red flag|points? to"
    rf"|(?:this|which) (?:constitutes|amounts to)|(?:the|this) {WORK} itself|{_OWN_DEED}|(?:likely"
    rf"|evidently|clearly|probably|certainly) {_FAULT}\w*|(?:critical|fatal|fundamental) flaws?"
    r"|(?:creates|raises) (?:\w+ )?concerns about \w+ integrity|rais\w+ (?:\w+ ){0,2}"
    r"(?:concerns?|questions?|doubts?) (?:about|of) (?:\w+ )?(?:data|possible))\b"
)
# Signs that a sentence is about the paper itself. A paper that studies misconduct is charged only
# in a sentence with such a sign.
THIS_PAPER = (
    rf"{ACCUSING}|\b(?:manuscript|the submi(?:ssion|tted)|pdf|reference list|bibliography"
    r"|(?:section|table|figure|fig\.|appendix|reference|page) \[?(?:\d+|[a-z])\b|(?:the|this) paper"
    r"(?:'s| (?:contains|includes|cites|is|was|plagiar\w+|relies|rests))|main text|checklist"
    r"|^this\b|flaw\w*|this one|fails to|unsubstantiated|problematic|invalid|(?<!could )"
    r"(?<!than )undermin\w+|reliance on|(?:major|significant) (?:\w+ )?issues|(?:the|its) reported"
    r"|^(?:\w+, )?the (?:\w+ )?(?:results|references|experiments|data) (?:are|is)|the authors "
    r"(?:\w+ ){0,4}(?:plagiari[sz]ed|fabricated|falsified|faked|committed|copied|admit\w*))\b"
)


def said_of(things: str, word: str) -> str:
    """A pattern for `word` said of `things`, as in "invented data" and "data seem invented"."""
    return rf"\b{word}{OR_OTHER} {NOUN_PHRASE}{things}\b|\b{things}{ARE_SAID_TO_BE}{word}\b"


def all_of(*patterns: str) -> str:
    """A pattern for a sentence that has all of these, in any order."""
    return "^" + "".join(f"(?=.*(?:{pattern}))" for pattern in patterns)
