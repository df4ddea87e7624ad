"""Rules for charges of fraud, lying, concealment and broken standards."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    AUTHORS_HAVE,
    CLAIMED,
    EVIDENCE,
    FRAUD_AS_SUBJECT,
    HEDGES,
    IS,
    NOT_A_TOPIC,
    NOUN_PHRASE,
    OR_OTHER,
    PEOPLE,
    RESULTS,
    SUSPECTED,
    WORK,
)

FRAUD = ChargeKind("fraud", f"manipulat|honest|ethic|cheat|plagiar|scheming|{FRAUD_AS_SUBJECT}")
_STANDARDS = r"(?:scientific|academic|research|scholarly|publication|publishing|authorship)"
LYING = ChargeKind(
    "lying or bad faith",
    rf"\blie|\blying|honest|truthful|decei|scheming|cheat|[md]isinformation|{FRAUD_AS_SUBJECT}",
)
_ON_PURPOSE = (
    r"(?:deliberate(?:ly)?|intentional(?:ly)?|knowingly|purpose(?:ful)?ly|will?ful(?:ly)?)"
)
_AUDIENCE = r"(?:readers?|reviewers?|referees?|editors?|community|committee|public|journal)"
_GRAVE = r"(?:serious|severe|gross|blatant|egregious|fundamental|outright|grave|flagrant|profound)"

RULES = (
    # "This amounts to scientific misconduct."
    ChargeRule(
        FRAUD,
        "fraud misconduct dishonest malpractice",
        rf"(?:{SUSPECTED}|\b(?:{_STANDARDS}|is|or) )(?:fraud|misconduct|dishonesty|malpractice)\b"
        rf"{NOT_A_TOPIC}|\b(?:{EVIDENCE}|{WORK}|authors?|claims?|this|it|presentation|reporting)"
        rf"{ARE_SAID_TO_BE}(?:fraudulent|dishonest)\b"
        rf"|\b(?:fraudulent|dishonest){OR_OTHER} {NOUN_PHRASE}(?:{CLAIMED}|{WORK}|reporting"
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
    # "The authors lied about the sample size."
    ChargeRule(
        LYING,
        "_lied_ _lying_ _liar _lie_ _lies_ truth mendac falsely falsehood untrue",
        rf"\blied\b|\bliars?\b|\b(?:{PEOPLE}|{WORK}|abstract|checklist|they) (?:{IS}|{HEDGES})"
        r"(?:lying|lies?)\b(?=[.,;:!]|$| (?:about|when|to|outright|repeatedly|here)\b)"
        r"|\b(?:a|an outright|a (?:blatant|flat out|plain|bald faced|deliberate)) lie(?=[.,;:!)]|$"
        r"| (?:that|and|about|told)\b)|\b(?:are|of|outright|blatant|deliberate|tells?|telling) lies\b"
        r"|\blying (?:about|to (?:the )?(?:read|review|edit))|\bmendaci|\buntruthful"
        r"|\bnot (?:\w+ )?(?:tell(?:ing)?|told) the truth|\bnot (?:being |been )truthful"
        rf"|{AUTHORS_HAVE}falsely (?:declar|attest|certif|stat|report|claim|assert)"
        r"|\b(?:deliberate|outright|blatant|knowing) falsehood"
        r"|\bkn(?:ew|ows?) (?:\w+ ){0,4}(?:to be|was|were|is) (?:false|untrue)",
        near="lied |lying|liar|a +lie |(?:author|outright|blatant|deliberate|tell|pack|full|are )"
        "|not +(?:tell|told|be)|untru|mendac|false",
        is_of_a_lack=True,
        unless=r"\b(?:not|never) (?:\w+ ){0,3}(?:accus|suggest|think|believ|say)|\bnot (?:lying|lied)",
    ),
    # "The authors concealed the failed runs."
    ChargeRule(
        LYING,
        "conceal _hid_ _hiding hidden suppress buried _cover cheat misled",
        rf"\b{PEOPLE} (?:{IS}|{HEDGES})(?:conceal|hid\b|hiding|hidden|cheat|misled|cover(?:ed|ing) up"
        rf"|(?:suppress(?:ed|ing)|buried) {NOUN_PHRASE}(?:{RESULTS}|runs|trials|events))"
        r"|\b(?:attempt|effort|designed|intended|chosen|meant)\w* to (?:conceal|cover up)"
        r"|\ba cover up\b",
        near="author|researcher|team|group|attempt|effort|designed|intended|chosen|meant|cover +up",
    ),
    # "The weak baselines were deliberately chosen to inflate the gain."
    ChargeRule(
        LYING,
        "deliberate intentional knowingly purpose wilful willful",
        rf"\b{_ON_PURPOSE} (?:\w+ (?:and|or) )?(?:hid|withh[eo]ld|suppress|obscur|obfuscat|inflat"
        r"|cherry|distort|exaggerat|crippl|handicap|sabotag|rigg|skew|buri|false|lie|misquot|mislabel)"
        rf"|\b{_ON_PURPOSE}\b.{{0,120}}\b(?:to|so as to) (?:inflate|hide|conceal|flatter|mislead"
        r"|exaggerate|manufacture|make (?:[\w']+ ){1,4}(?:look|appear|seem))"
        rf"|\b{_ON_PURPOSE} (?:omi|exclu|dropp|remov|left out|ignor)\w* {NOUN_PHRASE}"
        r"(?:negative|unfavou?rable|contradict|inconvenient|failed|adverse|stronger)"
        rf"|{AUTHORS_HAVE}(?:knowingly|will?fully)",
    ),
    # "The comparison is made in bad faith." These words are a charge wherever they stand.
    ChargeRule(
        LYING,
        "faith dishonest disingenu decei decept duplicit pseudo hoax sham charade _scam quack",
        r"\bbad faith|\bdishonest|\bdisingenuous|\bdeceit|\bduplicit|\bpseudo ?scien|\bquackery"
        r"|\b(?:is|a|an elaborate) (?:hoax|scam|charade)\b|\ba sham(?=[.,;:!]|$| (?:that|and|designed))"
        rf"|\bdeceiv\w+ (?:the |its |their )?{_AUDIENCE}|\b{_AUDIENCE} {IS}deceived"
        rf"|\b{IS}(?:\w+ (?:and|or) )?deceptive\b|\b(?:is|of|an?) (?:\w+ )?deception(?=[.,;:!]|$)",
        near="bad +faith|dishonest|disingenu|decei|decept|duplicit|pseudo *scien|hoax|sham |charade"
        "|scam |quack",
        innocent=r"\b(?:dishonest|deceitful|bad faith) (?:agents?|users?|clients?|part(?:y|ies)"
        r"|nodes?|majority|servers?|actors?|players?|models?|behaviou?rs?|provers?|participants?)"
        r"|\b(?:rewards?|landscapes?|mazes?|simplicity|appearances?|gradients?) \w+ deceptive",
    ),
    # "This is a serious misrepresentation of what was done." A misreading of others is criticism.
    ChargeRule(
        LYING,
        "misrepresent",
        rf"\b{_GRAVE}(?:ly)? (?:\w+ (?:and|or) )?misrepresent|\bmisrepresent\w+ (?:of )?"
        r"(?:(?:its|their) (?:own )?(?:\w+ )?(?:work|results|data|methods?|findings|experiments)"
        r"|what (?:was|they)|the (?:true |actual )?nature|the (?:actual|work done|research process))",
    ),
)
