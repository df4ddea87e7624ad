"""Rules for the charge that data, results or references are invented."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    ASIDE,
    AUTHORS_HAVE,
    CLAIMED,
    EVIDENCE,
    FRAUD_AS_SUBJECT,
    HEDGES,
    IS,
    NOUN_PHRASE,
    OR_OTHER,
    SOURCES,
    SUSPECTED,
    WORK,
    said_of,
)

FABRICATION = ChargeKind(
    "fabrication",
    "fabricat|hallucinat|fake|forgery|[md]isinformation|falsif|injection|factual|fact.?check"
    f"|faithful|poison|spoof|citation|{FRAUD_AS_SUBJECT}"
    # Fields in which things are fabricated all day.
    "|photonic|nano|thin.film|semiconduct|superconduct|metasurf|metamat|lithograph|microfluid"
    "|manufactur|3d.print",
)
_HARDWARE = (
    r"(?:devices?|samples?(?! size| of \d)|films?|chips?|wafers?|specimens?|prototypes?|sensors?"
    r"|electrodes?|cells?|arrays?|circuits?|\w*structures?|\w*materials?|nano\w+|meta(?:surface"
    r"|lens)\w*|\w*(?:istor|onator|guide|tenna|uator)s?|junctions?|membranes?|scaffolds?|layers?"
    r"|parts?|components?|robots?|phantoms?|cavit(?:y|ies)|gratings?|qubits?|detectors?|hardware)"
)
_WORKSHOP = (
    r"\b(?:silicon|substrate|litho|etch|deposit|sputter|print|foundry|cmos|clean ?room|laser"
    r"|polymer|alloy|steel|weld|machin(?:ed|ing)|coat|composite|hydrogel|mou?ld|optical|laborator"
    r"|batch|[nµμ]m\b|\d+ ?nm)"
)
_RECORDS = (
    rf"(?:{SOURCES}|data(?: ?sets?)?|results|experiments|measurements|numbers|plots?|records?)"
)
_TOOLS = r"(?:models?|data ?sets?|benchmarks?|hardware|versions?|institutions?|hospitals?)"
# "Fabricate" in its innocent sense: "the devices were fabricated on silicon".
_MANUFACTURE = (
    rf"\b{_HARDWARE}\b[^,;:]{{0,40}}\bfabricat\w+|\bfabricat\w+ (?:[\w/]+ ){{0,3}}?{_HARDWARE}\b"
    r"|\bfabricated (?:on|using|with|via|from|at|out of|by|through)\b"
    r"(?! (?:an?|the|its) (?:ai|llm|authors?|agent|model|language|random)| (?:ai|llms?|no)\b)"
    r"|\bfabrication (?:process|toleran|error|imperfect|defect|variab|variation|method|step|route"
    r"|yield|cost|techn|detail|constraint|facilit|proced|protocol|challeng|limit|complex|run)"
)

RULES = (
    # "The results appear to be fabricated."
    ChargeRule(
        FABRICATION,
        "fabricat",
        said_of(CLAIMED, "fabricated")
        + rf"|\b{EVIDENCE} {HEDGES}fabricated\b|\bfabricat(?:es?|ing) {NOUN_PHRASE}{EVIDENCE}\b"
        r"|\b(?:appears?|seems?|looks?|likely|possibly|potentially|probably|apparently|seemingly"
        rf"|entirely|completely|outright|clearly|or|if not) {HEDGES}fabricated\b"
        rf"|\b(?:{WORK}|they|these|some|many|several|most) {IS}fabricated\b"
        rf"|\b(?:{EVIDENCE}|outright|complete|pure) fabrications?\b"
        rf"|\bfabrication{OR_OTHER} of {NOUN_PHRASE}{EVIDENCE}\b"
        rf"|(?:{SUSPECTED}|\b{IS}(?:an? )?|\b(?:errors? or|based on|built on) )fabrications?"
        r"(?= or | and | rather| by the| on the part|[.,;:)]|$)|\bfabrications\b"
        r"|\bfabrication (?:\w+ ){0,4}(?:unacceptable|disqualif|invalidat|misconduct|unethical)",
        innocent=_MANUFACTURE,
    ),
    # "The authors fabricated a whole cohort." Whatever it is said of, unless that is a device.
    ChargeRule(
        FABRICATION,
        "fabricat",
        rf" fabricated\b|\bfabricated |{AUTHORS_HAVE}fabricat(?:e|es|ing)\b",
        innocent=_MANUFACTURE,
        unless=rf"\b{_HARDWARE}\b|{_WORKSHOP}",
    ),
    # "They faked the lot."
    ChargeRule(
        FABRICATION,
        "faked faking falsif forged doctored concoct made_ invented fudg cooked massag _rigg"
        " _thin_",
        rf"{AUTHORS_HAVE}"
        r"(?:fak(?:ed|ing)|doctored|forged(?! an? (?:new |strong )?(?:link|path|connection))"
        r"|concocted|fudged|rigged|massaged (?:the|their)|cooked (?:up|the|their)"
        r"|falsified(?! (?:[\w']+ ){0,4}(?:hypothes|conjecture|theor|prediction|claim|assumption))"
        r"|made (?:it|them|this|these|everything)(?: \w+)? up|made up(?! (?:\w+ly )?(?:of|for|by))"
        rf"|invented {NOUN_PHRASE}{CLAIMED})\b|\bout of thin air"
        rf"|\b{EVIDENCE}{ARE_SAID_TO_BE}(?:fudged|cooked|massaged|rigged)\b",
        near="fak|falsif|forged|doctored|concoct|up |invented|fudg|cooked|massag|rigg|thin +air",
    ),
    # "Several references are hallucinated."
    ChargeRule(
        FABRICATION,
        "hallucinat confabulat",
        said_of(rf"(?:{EVIDENCE}|sources|papers|authors)", "hallucinated")
        + f"|{said_of(EVIDENCE, 'confabulated')}"
        + rf"|\b{SOURCES}{ARE_SAID_TO_BE}hallucinations?\b|\b(?:citation|reference) hallucinations?"
        rf"|\bhallucinat(?:es|ing|ions? (?:of|in)) {NOUN_PHRASE}{SOURCES}"
        rf"|\b(?:appears?|seems?|likely) {HEDGES}(?:an? (?:\w+ )?)?hallucinat(?:ed|ions?)\b",
    ),
    # "The citations are fake."
    ChargeRule(
        FABRICATION,
        "fake ficti bogus forged doctored concoct",
        said_of(EVIDENCE, "(?:faked|fictitious|bogus|forged|doctored|concocted)")
        + rf"|\b{EVIDENCE}{ARE_SAID_TO_BE}(?:an? |works? of )?(?:fake|fiction(?:al)?)\b"
        rf"|\b(?:fake|fictional){OR_OTHER} (?:{SOURCES}|(?:experimental )?results|experiments)\b",
        innocent=r"\breal (?:or|and|from|vs\.?|versus) fake|\bfake (?:or|and) real",
    ),
    # "The numbers seem to be made up."
    ChargeRule(
        FABRICATION,
        "invented inventing made_",
        rf"\b{EVIDENCE}{ARE_SAID_TO_BE}(?:invented|made up)\b"
        rf"|\b(?:invent(?:ed|ing)|made up){OR_OTHER} "
        rf"(?:(?:the|their|its|some|of|several|experimental|reported|empirical) )*{EVIDENCE}\b",
        near="invented|made +up |inventing +(?:the|its|some|sever|data|res|ref|cit|num|exp|stat)",
        innocent=r"\bmade up (?:\w+ly )?(?:of|for|by|from)\b|\binvented (?:by|in \d|for)",
    ),
    # "The measurements were falsified."
    ChargeRule(
        FABRICATION,
        "falsifi",
        rf"\b(?:data|measurements|numbers|records|results|figures){ARE_SAID_TO_BE}falsified\b"
        r"|\b(?:falsified|falsification of) (?:the |their )?(?:\w+al )?(?:data|records|results"
        rf"|measurements|{SOURCES})\b|\b(?:data|fabrication (?:or|and)) falsification",
        near="falsified|falsification",
        innocent=r"\b(?:(?:would|can|could) be falsified|falsified (?:if|by|when|in))\b",
    ),
    # "The cited papers do not exist."
    ChargeRule(
        FABRICATION,
        "exist_ existent located",
        rf"\bnon ?existent{OR_OTHER} {NOUN_PHRASE}(?:{SOURCES}|papers?|publications?|journals?"
        rf"|sources|works|studies|articles)\b|\b{SOURCES}{ARE_SAID_TO_BE}non ?existent"
        rf"|\b(?:{SOURCES}|cites){ASIDE} (?:(?:do|does|did|may|might|appears?|seems?) {HEDGES}not "
        rf"(?:appear |seem |even )?{HEDGES}exist\b|(?:can|could) ?not be (?:\w+ or )?located)",
        near="referenc|cit|doi|arxiv|biblio|existent|nonexist",
        innocent=r"\b(?:cross references?|references? to (?:an? |the )?(?:non ?existent )?"
        r"(?:fig|table|section|appendi|eq|theorem|lemma)"
        r"|reference (?:implementation|solution|model|frame|data))",
    ),
    # "I doubt that the data are genuine."
    ChargeRule(
        FABRICATION,
        "genuine authentic veracity _real_ manufactured conjur invention forged",
        rf"\b{_RECORDS}\b.{{0,60}}\b(?:(?:is|are|was|were) not|(?:may|might|can|could) ?not be"
        r"|(?:do|does) not (?:appear|seem|look)(?: to be)?) (?:genuine|authentic|real)(?=[.,;:)]|$"
        rf"| (?:and|but|or))|\b(?:doubts?|whether)\b.{{0,30}}\b{_RECORDS}{ASIDE} (?:is|are|were) "
        r"(?:genuine|authentic)\b|\b(?:doubts?|question\w*|concerns?|suspicions?)\b.{0,40}\b"
        rf"(?:authenticity|veracity) of {NOUN_PHRASE}(?:{EVIDENCE}|{WORK}|research)"
        rf"|\b(?:questionable|dubious) (?:authenticity|veracity)|\b{_RECORDS}{ARE_SAID_TO_BE}"
        r"(?:manufactured|conjured|forged)\b|\bconjur\w+ up|\b(?:authors?|their) own invention",
        near="(?:not|be|is|are|were|appear|seem|look) +(?:genuine |real )|authentic|veracity"
        "|manufactured|conjur|own +invention|forged",
        is_of_a_lack=True,
    ),
    # "The results come from a model that does not exist."
    ChargeRule(
        FABRICATION,
        "exist_ existent ficti",
        r"\b(?:claim|purport|alleg|report|use|using|based on|cit)\w*\b.{0,100}\b"
        rf"(?:{_TOOLS},? (?:that|which) (?:do|does|did) not (?:\w+ ){{0,2}}exist\b"
        rf"|(?:non ?existent|fictitious){OR_OTHER} {NOUN_PHRASE}{_TOOLS})|\b"
        rf"(?:non ?existent|fictional|fictitious){OR_OTHER} (?:(?:ai|language) models?|llms?|gpt)"
        r"|\b(?:fictional|fictitious) experiments"
        r"|\bgpt ?\d.{0,40}\b(?:does not (?:\w+ ){0,2}exist|non ?existent)",
        near="not +(?:[a-z]+ +){0,2}exist|non *existent|ficti",
        is_of_a_lack=True,
    ),
)
