"""Rules for the charge that work was never done, or that what is unreal is passed off as real."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    ASIDE,
    AUTHORS_HAVE,
    EVIDENCE,
    FRAUD_AS_SUBJECT,
    HEDGES,
    IS,
    RESULTS,
    all_of,
)

NEVER_DONE = ChargeKind("work that was never done", f"fabricat|deepfake|{FRAUD_AS_SUBJECT}")
# What stands in for a result. Honest papers use simulations, but none of these.
_STAND_IN = (
    r"(?:placeholder (?:values|results|numbers|data|functions?)|mock(?:ed)?|hard ?cod(?:ed|es)"
    r"|dummy|np\.random|random (?:numbers?|draws)|canned|stub|imagin(?:ed|ary)|thought experiment"
    r"|filled in)"
)
_UNREAL = (
    rf"(?:{_STAND_IN}|placeholders?|simulat(?:ed|ions?)|synthetic|hypothetical"
    r"|(?:randomly|llm|ai|model) generated|projected|illustrative|scripted)"
)
_DONE = (
    r"(?:run|conducted|performed|executed|carried out|collected|done|implemented|trained|built"
    r"|measured|recruited|interviewed|deployed|held|computed|administered|obtained|undertaken)"
)
_HAPPENED = r"(?:happen(?:ed)?|occur(?:red)?|t(?:ook|ake|aken) place|existed)"
_WORK_DONE = (
    r"(?:experiments?|stud(?:y|ies)|surveys?|trials?|interviews?|evaluations?|simulations?|runs"
    r"|benchmarks?|measurements?|data|results|analys[ie]s|tests|assays?|fieldwork|work|research"
    r"|validation|deployment)"
)
_IS_REPORTED = r"\b(?:report|claim|describ|present|purport|alleg|supposed|billed|portray)\w*"
_REAL = r"(?:real|actual|genuine|empirical|measured|observed|authentic|completed|achieved)"
_AS_IF = (
    rf"as (?:if|though) (?:\w+ ){{1,5}}(?:{_REAL}|actually|empirically|experimental\w*|{_DONE})\b"
)
_PRESENTED = (
    r"\b(?:present|report|portray|describ|fram|bill|misrepresent|disguis|writ)\w* "
    r"(?:[\w'(),]+ ){0,8}"
)
_ADMITTED = r"\b(?:admit|admission|reveal|concede|confess|checklist|disclosure)\w*"
# The place in a submission that gives its claim away.
_GIVEAWAY = (
    rf"(?:{_ADMITTED}|\b(?:appendix \w+ (?:says|states)|(?:code|scripts?|logs|supplement\w*) "
    r"(?:\w+ )?(?:shows?|confirms?|generates?|simulates?|uses?))|\bturns? out)"
)

RULES = (
    # "Simulated data are presented as real."
    ChargeRule(
        NEVER_DONE,
        "simulat synthetic hypothetical placeholder mock coded dummy generated projected scripted"
        " imagin illustrative",
        all_of(
            rf"\b{_UNREAL}\b",
            rf"{_PRESENTED}as (?:an? |being )?"
            rf"(?:{_REAL}|experimental|results|evidence|findings|(?:\w+ )?clinical)\b",
        ),
        near="as +(?:an? +)?(?:being|real|actual|genuine|empiric|measur|experim|observ|authentic"
        "|complet|achiev|results|evidence|findings|[a-z]+ +clinical)",
        unless=r"\bas well as\b|\bsuch as\b|\bclearly (?:label|mark|stat)",
    ),
    # "The text presents its numbers as if they had been measured."
    ChargeRule(
        NEVER_DONE,
        "_if_ though guise present portray billed reported",
        rf"{_PRESENTED}{_AS_IF}|\b(?:present|portray|misrepresent)\w* (?:[\w'(),]+ ){{0,8}}as "
        rf"(?:{_REAL}|scientific) (?:\w+ )?(?:{_WORK_DONE}|findings|facts?)"
        rf"|\b(?:presented|reported|billed) as (?:an? )?(?:\w+ ){{0,2}}{_REAL}\b.{{0,80}}\b"
        r"(?:but|yet|turns? out)\b|\bunder the guise of (?:[\w']+ ){0,3}"
        r"(?:scien|research|discovery|empiric|experiment|rigou?r)",
        near=f"as +(?:if |though|scientific|(?:an? +.{{0,20}})?{_REAL})|guise",
    ),
    # "A toy is passed off as a clinical trial."
    ChargeRule(
        NEVER_DONE,
        "_off_ masquerad pretend dressed disguised",
        r"\b(?:pass(?:es|ed|ing)?|palm\w+) (?:[\w']+ ){0,6}off (?:[\w']+ ){0,6}as\b|\b"
        rf"(?:{_UNREAL}|{EVIDENCE}|fiction|speculation)\b.{{0,60}}(?:masquerad\w+|dressed up) as\b"
        r"|\b(?:masquerad\w+|disguised) as (?:[\w']+ ){0,3}"
        rf"(?:{_WORK_DONE}|paper|science|findings|review|empirical|rigor)|{AUTHORS_HAVE}pretend",
        near="pass|palm|disguised|masquerad|pretend|dressed",
    ),
    # "The accuracies are hard-coded." "The results are simulated rather than measured."
    ChargeRule(
        NEVER_DONE,
        "coded placeholder simulated hypothetical illustrative random codes generated",
        rf"\b(?:results|accuracies|scores|metrics|findings|(?:reported|table) \w+){ARE_SAID_TO_BE}"
        r"(?:hard ?coded|placeholders?|(?:generated|produced|drawn|sampled) "
        r"(?:\w+ ){1,3}random number)|\b(?:generated|simulated|assumed) rather than measured"
        r"|\bhard ?cod(?:ed|es|ing) (?:the |its |their )?(?:reported|results|accurac|final)"
        rf"|\bresults{ARE_SAID_TO_BE}(?:simulated|hypothetical|illustrative)\b.{{0,60}}\b"
        r"(?:rather than|not) (?:\w+ ){0,2}(?:actual|measured|obtained|genuine)"
        rf"|\b{RESULTS}{ASIDE} (?:appears?|seems?|turns? out) {HEDGES}simulated\b"
        rf"|{_IS_REPORTED}\b.{{0,150}}\b(?:in fact|actually|in reality|merely) (?:\w+ )?{_UNREAL}",
        near="hard|rather|results|placeholder|number|appear|seem|turn|in +fact|actually|reality"
        "|merely",
    ),
    # "I doubt that these experiments ever took place."
    ChargeRule(
        NEVER_DONE,
        "never _ever_ actually really nobody doubt believe happen occurred running",
        rf"\b{_WORK_DONE}{ASIDE} (?:{IS}|{HEDGES})(?:never|did not) (?:\w+ly )?{_HAPPENED}"
        rf"|\bno such {_WORK_DONE} (?:\w+ )?{_HAPPENED}|\bnever (?:been )?(?:actually|really) "
        rf"(?:been )?(?:{_DONE}|ran)\b|{_IS_REPORTED}\b.{{0,150}}\b(?:that|which|but|yet)\b"
        r"(?:.{0,60} (?:was|were)|(?: \w+){0,4}) (?:never|nobody) (?:\w+ ){0,2}"
        rf"(?:{_DONE}|ran|{_HAPPENED})\b|\bwithout (?:ever (?:being|having been) {_DONE}"
        r"|(?:ever |actually )?running (?:any of )?(?:the|them)\b(?= exp|[.,]))"
        rf"|\b(?:doubt\w*|whether|unclear|evidence|believe|no|none)\b.{{0,80}} (?:{IS})"
        rf"(?:ever|actually|really) (?:been )?(?:{_DONE}|{_HAPPENED})\b"
        rf"|\b(?:doubt|not believe)\b.{{0,30}}\b{_WORK_DONE}{ASIDE} (?:(?:was|were) {_DONE}"
        rf"|(?:ever )?{_HAPPENED})(?=[.,;]|$| at all)|\b{_WORK_DONE}{ASIDE} (?:appears?|seems?"
        rf"|{IS}(?:clearly|evidently|apparently|likely)) {HEDGES}never {HEDGES}{_DONE}\b",
        near="(?:never|ever|actually|really|nobody|doubt|believe|did +not|no +such).{0,45} "
        f"(?:{_DONE}|ran |took|take|happen|exist|occur)|without .{{0,12}}running",
        is_of_a_lack=True,
    ),
    # "The reported interviews were not conducted."
    ChargeRule(
        NEVER_DONE,
        "reported described claimed purported",
        rf"\b(?:the|these|its) (?:reported|described|claimed|purported) (?:\w+ )?{_WORK_DONE}"
        rf"(?: (?:with|in|on|of)(?: \w+){{1,2}})? {IS}(?:never|not) {HEDGES}{_DONE}(?=[.,;]|$)",
        near=f"(?:never|not) .{{0,12}}{_DONE}",
        is_of_a_lack=True,
    ),
    # "It reports a user study, but the appendix admits that none was run."
    ChargeRule(
        NEVER_DONE,
        "admit admission reveal concede confess checklist disclosure appendix supplement _logs"
        " script turns simulates random",
        all_of(
            _GIVEAWAY,
            rf"{_IS_REPORTED}|{_ADMITTED}|\bcontradict",
            rf"\b(?:(?:no|none of the) (?:\w+ ){{0,3}}{IS}(?:ever )?(?:{_DONE}|used)"
            rf"|{IS}(?:never|not actually) {_DONE}|not include experiments|{_STAND_IN}"
            rf"|{RESULTS}{ARE_SAID_TO_BE}{_UNREAL})\b",
        ),
        near="no |none|never|not |placeholder|mock|hard|dummy|random|canned|imagin|thought|filled"
        "|simulated|synthetic|hypothetical|generated|illustrative|projected",
        unless=r"\b(?:honest|candid|commend|transparent)\w*",
        is_of_a_lack=True,
    ),
    # "It claims real experiments, but they are simulated."
    ChargeRule(
        NEVER_DONE,
        "simulated hypothetical coded mocked conducted performed _run_ actually",
        r"\b(?:claims?|claiming|claimed|purport\w*|presented as)\b.{0,60}\b"
        rf"(?:{_WORK_DONE}|validation|empirical|participants)\b.{{0,100}}\b"
        r"(?:but|yet|while|whereas|despite|when|although)\b.{0,100}\b"
        rf"(?:no (?:\w+ ){{0,3}}{_WORK_DONE} {IS}{_DONE}|(?:not|never) actually {_DONE}|(?:is|are"
        r"|were|was) (?:\w+ly |in fact |all )?(?:simulated|hypothetical|hard ?coded|mocked))\b",
        near="(?:is|are|was|were) .{0,12}(?:simulated|hypothetical|hard|mocked)"
        f"|(?:was|were|been|actually) +{_DONE} ",
        is_of_a_lack=True,
    ),
)
