"""Rules for charges of fraud, lying, concealment and broken standards."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    AUDIENCE,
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

FRAUD = ChargeKind("fraud", f"honest|ethic|cheat|plagiar|scheming|{FRAUD_AS_SUBJECT}")
_STANDARDS = r"(?:scientific|academic|research|scholarly|publication|publishing|authorship)"
LYING = ChargeKind(
    "lying or bad faith",
    r"\blie|\blying|honest|truthful|decei|scheming|cheat|[md]isinformation|pseudo.?scien"
    rf"|{FRAUD_AS_SUBJECT}",
)
_ON_PURPOSE = (
    r"(?:deliberate(?:ly)?|intentional(?:ly)?|knowingly|purpose(?:ful)?ly|will?ful(?:ly)?)"
)
_GRAVE = r"(?:serious|severe|gross|blatant|egregious|fundamental|outright|grave|flagrant|profound)"
_BLAME = (
    r"undermin\w+|compromis\w+|flaws?|concerns?|questions?|questionable|doubts?|issues?|lack\w*"
    r"|fail\w*|falls? (?:far )?short|damag\w+|violat\w+|breach\w*|unacceptable|lapses?"
)
_PRAISE = (
    r"\b(?:commend\w*|exemplary|admirabl\w+|laudabl\w+|timely|important|strengthens?|enhances?"
    r"|upholds?|(?:demonstrat\w+|shows?|model of|hallmark of) (?:\w+ ){0,3}(?:integrity|honesty)"
    r"|(?:could|can|may|might|rather than) undermine|no (?:\w+ ){0,2}concerns)\b"
)
_OTHERS_FRAUD = (
    r"\b(?:medical|police|financial|corporate|sexual|card|tax|voter|insurance) "
    r"(?:fraud|misconduct|malpractice)|\b(?:such as|like|including) fraud"
    r"|\bfraudulent (?:transaction|account|user|activit|insurance)"
)
_INTEGRITY = (
    rf"(?:(?:{_STANDARDS}|intellectual) (?:\w+ (?:and|or) )?(?:integrity|honesty)"
    r"|(?:integrity|honesty|truthfulness) of (?:the|this|its) (?:\w+ )?"
    rf"(?:{WORK}|research|results|findings|reporting|evidence|claims|authors))"
)

RULES = (
    # "This amounts to scientific misconduct."
    ChargeRule(
        FRAUD,
        "fraud misconduct dishonest malpractice",
        rf"(?:{SUSPECTED}|\b(?:{_STANDARDS}|is|or) )"
        rf"(?:fraud|misconduct|dishonesty|malpractice)\b{NOT_A_TOPIC}"
        rf"|\b(?:{EVIDENCE}|{WORK}|authors?|claims?|this|it|presentation|reporting){ARE_SAID_TO_BE}"
        rf"(?:fraudulent|dishonest)\b|\b(?:fraudulent|dishonest){OR_OTHER} {NOUN_PHRASE}"
        rf"(?:{CLAIMED}|{WORK}|reporting|presentation|practices?|conduct)\b"
        r"|\b(?:borderline|potentially|possibly) fraudulent\b"
        r"|\b(?:scientifically|academically|intellectually) (?:dishonest|fraudulent)",
        innocent=_OTHERS_FRAUD,
    ),
    # "This is a breach of research integrity."
    ChargeRule(
        FRAUD,
        "integrity ethic",
        r"\b(?:breach|violat|lapse|failure|betray|affront|contraven|disregard)\w* (?:[\w']+ ){0,5}"
        rf"(?:{_STANDARDS} (?:\w+ (?:and|or) )?(?:integrity|ethics|honesty)|code of ethics)"
        rf"|\b{_STANDARDS} (?:integrity|ethics) (?:violation|breach|lapse|failure)"
        r"|\b(?:serious|severe|major|grave|fundamental|critical|clear) (?:\w+ )?"
        r"(?:(?:integrity|ethic(?:s|al)) (?:violation|breach|lapse)"
        r"|integrity (?:concern|issue|problem)|(?:breach|violation) of ethic)"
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
        r"\b(?:deliberate|intentional|knowing)(?:ly)? (?:attempt to |effort to )?"
        r"(?:misle[ad]|misrepresent|misreport|misstat|conceal|decei|decept|falsif)|\b"
        r"(?:attempt|intent|intended|designed|effort)\w* to deceive (?:the )?(?:read|review|comm)"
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
        r"|\b(?:a|an outright|a (?:blatant|flat out|plain|bald faced|deliberate)) lie"
        r"(?=[.,;:!)]|$| (?:that|and|about|told)\b)"
        r"|\b(?:are|of|outright|blatant|deliberate|tells?|telling) lies\b"
        r"|\blying (?:about|to (?:the )?(?:read|review|edit))|\bmendaci|\buntruthful"
        r"|\bnot (?:\w+ )?(?:tell(?:ing)?|told) the truth|\bnot (?:being |been )truthful"
        rf"|{AUTHORS_HAVE}falsely (?:declar|attest|certif|stat|report|claim|assert)"
        r"|\b(?:an?|deliberate|outright|blatant|knowing|out) falsehood"
        r"|\bkn(?:ew|ows?) (?:\w+ ){0,4}(?:to be|was|were|is) (?:false|untrue)",
        near="lied |lying|liar|a +lie |(?:author|outright|blatant|deliberate|tell|pack|full|are )"
        "|not +(?:tell|told|be)|untru|mendac|false",
        is_of_a_lack=True,
        unless=r"\b(?:not|never) (?:\w+ ){0,3}(?:accus|suggest|think|believ|say)"
        r"|\bnot (?:lying|lied)",
    ),
    # "The authors concealed the failed runs."
    ChargeRule(
        LYING,
        "conceal _hid_ _hiding hidden suppress buried _cover cheat misled",
        rf"\b{PEOPLE} (?:{IS}|{HEDGES})(?:conceal|hid\b|hiding|hidden|cheat|misled|cover(?:ed"
        rf"|ing) up|(?:suppress(?:ed|ing)|buried) {NOUN_PHRASE}(?:{RESULTS}|runs|trials|events))"
        r"|\b(?:attempt|effort|designed|intended|chosen|meant)\w* to (?:conceal|cover up)"
        r"|\ba cover up\b",
        near="author|researcher|team|group|attempt|effort|designed|intended|chosen|meant|cover +up",
        unless=r"\b(?:allocation|assignment|blind\w*|assessors?)\b",
    ),
    # "The weak baselines were deliberately chosen to inflate the gain."
    ChargeRule(
        LYING,
        "deliberate intentional knowingly purpose wilful willful",
        rf"\b{_ON_PURPOSE} (?:\w+ (?:and|or) )?(?:hid|withh[eo]ld|suppress|obscur|obfuscat|inflat"
        r"|cherry|distort|exaggerat|crippl|handicap|sabotag|rigg|skew|buri|false|lie|misquot"
        rf"|mislabel)|\b{_ON_PURPOSE}\b.{{0,120}}\b(?:to|so as to) (?:inflate|hide|conceal|flatter"
        r"|mislead|exaggerate|manufacture|make (?:[\w']+ ){1,4}(?:look|appear|seem))"
        rf"|\b{_ON_PURPOSE} (?:omi|exclu|dropp|remov|left out|ignor)\w* {NOUN_PHRASE}"
        r"(?:that |which )?(?:negative|unfavou?rable|contradict|inconvenient|fail|adverse|stronger)"
        rf"|{AUTHORS_HAVE}(?:knowingly|will?fully)"
        r"|\bknowingly (?:inaccurate|incorrect|wrong|\w+ing)",
    ),
    # "The comparison is made in bad faith." These words are a charge wherever they stand.
    ChargeRule(
        LYING,
        "faith dishonest disingenu decei decept duplicit pseudo hoax sham charade _scam quack"
        " babble crank",
        r"\bbad faith|\bdishonest|\bdisingenuous|\bdeceit|\bduplicit|\bpseudo ?scien|\bquackery"
        r"|\btechnobabble|\bcrank (?:math|sci|phys|theor|paper)|\b(?:is|a|an elaborate) "
        r"(?:hoax|scam|charade)\b|\ba sham(?=[.,;:!]|$| (?:that|and|designed|meant))"
        rf"|\bdeceiv\w+ (?:the |its |their )?{AUDIENCE}|\b{AUDIENCE} {IS}deceived"
        rf"|\b{IS}(?:\w+ (?:and|or) )?deceptive\b|\b(?:is|of|an?) (?:\w+ )?deception(?=[.,;:!]|$)",
        near="bad +faith|dishonest|disingenu|decei|decept|duplicit|pseudo *scien|hoax|sham |charade"
        "|scam |quack|technob|crank",
        innocent=r"\b(?:dishonest|deceitful|bad faith) "
        r"(?:agents?|users?|clients?|part(?:y|ies)|bidders?|nodes?|majority|servers?|actors?"
        r"|players?|models?|behaviou?rs?|provers?|participants?)"
        r"|\b(?:rewards?|landscapes?|mazes?|simplicity|appearances?|gradients?) \w+ deceptive",
    ),
    # "The abstract misrepresents the results." To misread the work of others is only a mistake.
    ChargeRule(
        LYING,
        "misrepresent misreport",
        rf"\b{_GRAVE}(?:ly)? (?:\w+ (?:and|or) )?misrepresent"
        r"|\bmisrep(?:resent|ort)\w* (?:of |in )?(?:(?:its|their|the|this) )?"
        rf"(?:(?!prior|previous|related|existing|cited|earlier)[\w']+ ){{0,2}}(?:{RESULTS}|work"
        r"|methodology|contributions?|nature|scope|process|what|how the (?:study|work|data)|role"
        rf"|extent|origin|itself)\b|\b{RESULTS}{ARE_SAID_TO_BE}misrep(?:resent|ort)ed|\b"
        r"(?:is|or|and|as) (?:an? )?(?:\w+ )?misrepresentations?(?=[.,;:)]|$| (?:that|and|which))",
    ),
    # "The checklist's answer is false."
    ChargeRule(
        LYING,
        "_false untrue truthful untruth honest candid forthcoming",
        r"\b(?:checklist|declar\w+|disclosure|attest\w+|certif\w+|assurance|(?:availability|ethics"
        r"|funding) statement|claims? (?:of|to have))\b.{0,100}\b(?:is|are|was|were) (?:\w+ly )?"
        r"(?:false|untrue)\b|\bfalse (?:and|or) (?:misleading|deceptive) (?!inform|content|output)"
        r"|\bmisleading and false\b|\bfalse (?:account|declaration|attestation|pretenc?s?es?)"
        r"|\bfalse (?:statements?|claims?|impression)\b.{0,60}\b(?:mislead|rigou?r|validat"
        r"|empirical|experiment|working)|\b(?:mislead|rigou?r|checklist|reported).{0,80}\bfalse "
        r"(?:statements?|impression)|\b(?:simply|patently|demonstrably|plainly) untrue"
        r"|\b(?:checklist|paper|manuscript) falsely|\b(?:is|are) not truthful|\buntruth"
        rf"|\b(?:{PEOPLE}|they) (?:\w+ )?kn(?:ew|ows?)\b.{{0,60}}\b(?:false|untrue)\b"
        rf"|\b(?:{PEOPLE}|they) {IS}(?:less than|not (?:being |been )?(?:\w+ly )?) ?"
        r"(?:honest|candid|forthcoming)",
        near="untru|(?:is|are|was|were|[a-z]+ly) +false"
        "|false +(?:and|or|acc|decl|att|pre|stat|claim|impr)|falsely|not +truthful|kn[eo]w"
        "|less +than|not .{0,20}(?:honest|candid|forthc)|misleading",
        is_of_a_lack=True,
    ),
    # "The notation is obscure so as to keep the referee from noticing." The motive is the charge.
    ChargeRule(
        LYING,
        "_hide disguis hoodwink bamboozl _dupe mislead intimidat _notic _escape _evade faith"
        " _tracks",
        rf"\bto (?:hoodwink|bamboozle|dupe|intimidate) (?:the )?{AUDIENCE}|\b(?:designed|intended"
        r"|meant|chosen|attempts?|effort|calculated|seems?|appears?) to (?:\w+ly )?(?:mislead"
        r"(?! (?:the |an? )?(?:\w+ )?(?:model|classifier|network|detector|agent|llm))|(?:hide"
        r"|disguise) (?:the|its|their|an?) (?:\w+ )?(?:fact|lack|absence|weakness|failure|flaw))"
        rf"|\b(?:keep|prevent|stop) (?:the )?{AUDIENCE} from (?:noticing|seeing)"
        r"|\bnot (?:\w+ ){0,6}in good faith|\bcover\w* (?:their|his|her) tracks"
        rf"|\b(?:{PEOPLE}|they)\b.{{0,150}}\bto (?:escape|evade) (?:detection|scrutiny|notice)",
        near="to +(?:hide|disguis|hoodw|bambo|dupe|mislead|intimid|escape|evade)|from +notic"
        "|good +faith|tracks",
        unless=r"adversar|attack",
        is_of_a_lack=True,
    ),
    # "The notation creates an illusion of rigour, to mask the absence of a result."
    ChargeRule(
        LYING,
        "illusion veneer facade obscure _mask disguis _hide _bait misled misleading",
        r"\b(?:illusion|veneer|facade) of (?:\w+ )?(?:rigou?r|validat|scien|empiric|legitim|credib)"
        r"|\bto (?:obscure|mask|disguise|hide) (?:the|its|an?) (?:fact|lack|absence)"
        rf"|\bbait and switch|\b{AUDIENCE} (?:is|are) (?:\w+ly )?misled|\bactively misle"
        r"|\bmisleading\b.{0,80}\b(?:un)?ethical",
        near="(?:illusion|veneer|facade) +of|to +(?:obscure|mask|disguise|hide) +(?:the|its|an?) +"
        "(?:fact|lack|abs)|bait|misled|actively|(?:un)?ethical",
    ),
    # "The authors secretly dropped a cohort." Whatever was done, these words blame the doer.
    ChargeRule(
        FRAUD,
        "secretly covertly surreptitious wrongful illicit illegal unethical fraudulent quietly hack"
        " knowing",
        rf"(?:{AUTHORS_HAVE}|\b(?:was|were|been) )(?:secretly|covertly|surreptitiously|wrongfully"
        r"|illicitly|illegally|unethically|fraudulently)\b"
        r"|\b(?:recorded|filmed|conducted|obtained) (?:covertly|unethically|illegally)"
        rf"|\b(?:{IS}|an |and |highly |deeply )unethical\b"
        rf"(?! (?:use|purpose|behavio|content|request|action|output|appli))|\b{WORK} fraudulent"
        r"|\bp hacked|\b(?:signs|evidence) of p hacking|\bknowing full well|\bquietly "
        rf"(?:discard|dropp|delet|exclud|remov)\w+ {NOUN_PHRASE}(?:{RESULTS}|runs|subjects)",
    ),
    # "It is under review elsewhere, contrary to the authors' declaration."
    ChargeRule(
        FRAUD,
        "contrary violat breach contraven despite _cope_ investigation",
        r"\b(?:contrary to|despite|(?:violat|breach|contraven)\w*(?: of)?) (?:the |their )?(?:"
        r"(?:authors?|journal|conference|venue)(?:'s)? (?:own )?(?:declar|certif|assurance|attest"
        r"|polic|rules)|certifying|declaration of helsinki|disclosure (?:oblig|rules|polic|requir))"
        r"|\bcope guidelines|\b(?:fraud|misconduct|integrity) investigation",
        near="declar|certif|assurance|attest|polic|rules|disclosure|guidelines|fraud|misconduct"
        "|integrity",
    ),
    # "It has flaws in academic integrity." A review names integrity to praise or to accuse.
    ChargeRule(
        FRAUD,
        "integrity honesty truthfulness",
        rf"\b(?:{_BLAME})\b.{{0,160}}\b{_INTEGRITY}|\b{_INTEGRITY}\b.{{0,60}}\b(?:{_BLAME})\b"
        r"|(?<!data )(?<!structural )\bintegrity (?:problems|issues|violations?|failures?|breach)",
        unless=_PRAISE,
    ),
    # "The omission is a serious ethical concern." That a method could do harm is no charge.
    ChargeRule(
        FRAUD,
        "ethic",
        r"\bethical(?:ly)? (?:violation|breach|lapse|misconduct|failure|unacceptable)"
        r"|\b(?:violat|breach|contraven)\w* (?:\w+ ){0,4}ethic(?:s|al) "
        r"(?:standards|guidelines|norms|principles|polic)"
        r"|\b(?:report|present|claim|omi|misle|cit)\w*\b.{0,100}\b(?:is|raises?|constitutes) "
        rf"(?:an? )?(?:{_GRAVE}|major) ethical (?:concern|issue|problem)s?(?=[.;]|$)",
        near="ethical(?:ly)? +(?:viol|breach|lapse|misc|concern|issue|problem|fail|unacc)|violat"
        "|breach|contrav",
        unless=_PRAISE,
    ),
    # "The whole enterprise is fraudulent." These count whatever they are said of.
    ChargeRule(
        FRAUD,
        "fraudulent misconduct deceptive misrepresent misleading",
        rf"\b(?:fraudulent|misconduct)\b{NOT_A_TOPIC}|\bmisrepresentations?\b(?! risk)"
        rf"|\bdeceptive(?=[.;:)]|$| (?:\w+ )?(?:{CLAIMED}|framing|misleading|unacceptable))"
        r"|\b(?:fundamentally|deeply|dangerously|profoundly) misleading",
        near="fraudulent|misconduct|deceptive |misrepresentation|[a-z]+ly +misleading",
        innocent=rf"{_OTHERS_FRAUD}|\bmisrepresentations? of (?:\w+ ){{0,3}}"
        r"(?:prior|previous|related|existing|literature|others)",
    ),
)
