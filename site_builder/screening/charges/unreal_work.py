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
)

NEVER_DONE = ChargeKind("work that was never done", f"fabricat|deepfake|{FRAUD_AS_SUBJECT}")
_UNREAL = (
    r"(?:simulat(?:ed|ions?)|synthetic|hypothetical|placeholders?|mock(?:ed)?|hard ?coded|dummy"
    r"|(?:randomly|llm|ai|model) generated|random (?:numbers?|draws)|canned|stub|projected"
    r"|imagin\w+|scripted)"
)
_DONE = (
    r"(?:run|conducted|performed|executed|carried out|collected|done|implemented|trained|built"
    r"|measured|recruited|interviewed|deployed|held|computed|administered|obtained|undertaken)"
)
_WORK_DONE = (
    r"(?:experiments?|stud(?:y|ies)|surveys?|trials?|interviews?|evaluations?|simulations?|runs"
    r"|benchmarks?|measurements?|data|results|analys[ie]s|tests|assays?|fieldwork|work|research)"
)
_IS_REPORTED = r"\b(?:report|claim|describ|present|purport|alleg|supposed)\w*"
_AS_IF_REAL = (
    r"as (?:(?:if|though) (?:\w+ ){1,4})?(?:an? |being )?(?:real|actual|genuine|empirical|measured"
    r"|experimental|observed|authentic)\b"
)

RULES = (
    # "Simulated data are presented as real."
    ChargeRule(
        NEVER_DONE,
        "simulat synthetic hypothetical placeholder mock coded dummy generated projected scripted",
        rf"\b{_UNREAL}\b.{{0,100}}\b(?:(?:present|report|portray|describ|fram|misrepresent|disguis"
        rf"|masquerad|pass)\w* (?:\w+ ){{0,4}}){_AS_IF_REAL}"
        rf"|\b(?:present|report|portray|misrepresent|disguis|pass)\w* (?:\w+ ){{0,3}}{_UNREAL}"
        rf" (?:\w+ ){{0,4}}{_AS_IF_REAL}"
        rf"|\b(?:presented|reported|passed off) {_AS_IF_REAL}.{{0,80}}\b{IS}{_UNREAL}",
        near="as +(?:if|though|an? +(?:real|actual|genuine|empiric)|being|real|actual|genuine"
        "|empiric|measur|experim|observ|authentic)",
    ),
    # "A toy is passed off as a clinical trial."
    ChargeRule(
        NEVER_DONE,
        "_off_ masquerad pretend dressed disguised",
        r"\b(?:pass(?:es|ed|ing)?|palm\w+) (?:[\w']+ ){0,6}off (?:[\w']+ ){0,6}as\b"
        rf"|\b(?:{_UNREAL}|{EVIDENCE}|fiction|speculation)\b.{{0,60}}(?:masquerad\w+"
        r"|dressed up) as\b"
        rf"|\b(?:masquerad\w+|disguised) as (?:[\w']+ ){{0,3}}(?:{_WORK_DONE}|paper|science"
        r"|findings)"
        rf"|{AUTHORS_HAVE}pretend",
        near="pass|palm|disguised|masquerad|pretend|dressed",
    ),
    # "The accuracies are hard-coded." "The results are simulated rather than measured."
    ChargeRule(
        NEVER_DONE,
        "coded placeholder simulated hypothetical illustrative random",
        rf"\b(?:results|accuracies|scores|metrics|findings|(?:reported|table) \w+){ARE_SAID_TO_BE}"
        r"(?:hard ?coded|placeholders?|(?:generated|produced|drawn"
        r"|sampled) (?:\w+ ){1,3}random number)"
        r"|\bhard ?cod(?:ed|es|ing) (?:the |its |their )?(?:reported|results|accurac|final)"
        rf"|\bresults{ARE_SAID_TO_BE}(?:simulated|hypothetical|illustrative)\b.{{0,60}}\b"
        r"(?:rather than|not)"
        r" (?:\w+ ){0,2}(?:actual|measured|obtained|genuine)"
        rf"|\b{RESULTS}{ASIDE} (?:appears?|seems?|turns? out) {HEDGES}simulated\b"
        rf"|{_IS_REPORTED}\b.{{0,150}}\b(?:in fact|actually|in reality|merely) (?:\w+ )?{_UNREAL}",
        near="hard|results|placeholder|number|appear|seem|turn|in +fact|actually|reality|merely",
    ),
    # "I doubt that these experiments ever took place."
    ChargeRule(
        NEVER_DONE,
        "never _ever_ actually really",
        rf"\b{_WORK_DONE}{ASIDE} (?:{IS}|{HEDGES})never (?:\w+ly )?(?:took place|happened|existed"
        rf"|occurred|taken place)|\bnever (?:been )?(?:actually|really) (?:been )?(?:{_DONE}|ran)\b"
        rf"|{_IS_REPORTED}\b.{{0,150}}\b(?:that|which|but|yet) (?:\w+ ){{0,4}}never "
        rf"(?:\w+ ){{0,2}}(?:{_DONE}|ran|took place|happened)\b"
        rf"|\bwithout ever (?:being|having been) {_DONE}"
        r"|\b(?:doubt\w*|whether|unclear|evidence|believe|no"
        rf"|none)\b.{{0,80}}\b{_WORK_DONE}{ASIDE} "
        rf"(?:{IS})?(?:ever|actually|really) (?:been )?(?:{_DONE}|took place|happened)\b"
        rf"|\b{_WORK_DONE}{ASIDE} (?:appears?|seems?|{IS}(?:clearly|evidently|apparently|likely))"
        rf" {HEDGES}never {HEDGES}{_DONE}\b",
        is_of_a_lack=True,
        near=f"(?:never|ever|actually|really).{{0,25}} "
        f"(?:{_DONE}|ran |took|taken|happened|existed|occurred)",
    ),
    # "The reported experiments were never conducted."
    ChargeRule(
        NEVER_DONE,
        "conducted performed",
        rf"\b(?:reported|described|claimed) (?:experiments?|stud(?:y|ies)){ASIDE} {IS}never "
        rf"|\b(?:experiments?|study|survey|trial){ASIDE} {IS}(?:never|not) actually (?:been )?"
        r"(?:conducted|performed)|\b(?:reports?|claims?"
        r"|presents?) .{0,60}(?:experiments|study) that"
        r" (?:was|were) never (?:conducted|performed)",
        near="never|actually",
    ),
    # "The text presents its numbers as if they had been measured."
    ChargeRule(
        NEVER_DONE,
        "_if_ though guise present portray",
        r"\b(?:present|report|describ|writ|discuss|portray|fram)\w* (?:[\w'(),]+ ){0,8}as (?:if"
        r"|though) "
        r"(?:\w+ ){1,5}(?:real|actual\w*|genuine|empirical\w*|experimental\w*|observed"
        rf"|{_DONE})\b"
        r"|\b(?:present|portray|misrepresent)\w* (?:[\w'(),]+ ){0,8}as (?:real|actual|genuine"
        r"|empirical"
        r"|completed|measured|scientific) (?:\w+ )?(?:results?|findings|data|experiments?|facts?"
        r"|stud)"
        r"|\bunder the guise of (?:[\w']+ ){0,3}(?:scien|research|discovery|empiric|experiment"
        r"|rigou?r)",
        near="as +(?:if|though|real|actual|genuine|empirical|completed|measured|scientific) |guise",
    ),
    # "It reports a user study, but the appendix admits that none was run."
    ChargeRule(
        NEVER_DONE,
        "admit admission reveal concede confess nobody",
        r"\b(?:admit|admission|reveal|concede|confess)\w*\b.{0,100}\b(?:"
        rf"(?:no|none of the) (?:\w+ ){{0,3}}{_WORK_DONE}{ASIDE} {IS}{_DONE}|(?:not"
        r"|never) (?:\w+ ){0,2}"
        rf"(?:actually|really) (?:been )?{_DONE}|{RESULTS}{ARE_SAID_TO_BE}(?:{_UNREAL}"
        r"|illustrative))\b"
        rf"|\b{_WORK_DONE} that (?:nobody|no one) (?:\w+ )?(?:{_DONE}|ran)",
        is_of_a_lack=True,
    ),
    # "It claims real experiments, but they are simulated."
    ChargeRule(
        NEVER_DONE,
        "simulated hypothetical coded mocked conducted performed _run_ actually",
        rf"\b(?:claims?|claiming|claimed|purport\w*|presented as)\b.{{0,60}}\b(?:{_WORK_DONE}"
        r"|validation"
        r"|empirical|participants)\b.{0,100}\b(?:but|yet|while|whereas|despite|when"
        r"|although)\b.{0,100}"
        rf"\b(?:no (?:\w+ ){{0,3}}{_WORK_DONE} {IS}{_DONE}|(?:not|never) actually {_DONE}"
        r"|(?:is|are|were|was) (?:\w+ly |in fact |all )?(?:simulated|hypothetical|hard ?coded"
        r"|mocked))\b",
        near="(?:is|are|was|were) .{0,12}(?:simulated|hypothetical|hard|mocked)"
        f"|(?:was|were|been|actually) +{_DONE} ",
        is_of_a_lack=True,
    ),
)
