"""Rules for the charge that work was never done, or that what is unreal is passed off as real."""

from site_builder.screening.charges.fabrication import FABRICATION
from site_builder.screening.charges.rule import ChargeRule
from site_builder.screening.charges.wording import (
    ARE_SAID_TO_BE,
    ASIDE,
    AUTHORS_HAVE,
    EVIDENCE,
    HEDGES,
    IS,
    RESULTS,
)

NEVER_DONE = FABRICATION._replace(name="work that was never done")
_UNREAL = (
    r"(?:simulat(?:ed|ions?)|synthetic|hypothetical|placeholders?|mock(?:ed)?|hard ?coded|dummy"
    r"|(?:randomly|llm|ai|model) generated|random (?:numbers?|draws)|projected|imagin\w+|scripted)"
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
        "_off_ masquerad pretend dressed",
        r"\b(?:pass(?:es|ed|ing)?|palm\w+) (?:[\w']+ ){0,6}off (?:[\w']+ ){0,6}as\b"
        rf"|\b(?:{_UNREAL}|{EVIDENCE}|fiction|speculation)\b.{{0,60}}(?:masquerad\w+|dressed up) as\b"
        rf"|{AUTHORS_HAVE}pretend",
        near="pass|palm|masquerad|pretend|dressed",
    ),
    # "The accuracies are hard-coded." "The results are simulated rather than measured."
    ChargeRule(
        NEVER_DONE,
        "coded placeholder simulated random",
        rf"\b(?:results|accuracies|scores|metrics|findings|(?:reported|table) \w+){ARE_SAID_TO_BE}"
        r"(?:hard ?coded|placeholders?|(?:generated|produced|drawn|sampled) (?:\w+ ){1,3}random number)"
        r"|\bhard ?cod(?:ed|es|ing) (?:the |its |their )?(?:reported|results|accurac|final)"
        rf"|\b{RESULTS}{ASIDE} (?:appears?|seems?|turns? out) {HEDGES}simulated\b"
        rf"|{_IS_REPORTED}\b.{{0,150}}\b(?:in fact|actually|in reality|merely) (?:\w+ )?{_UNREAL}",
        near="hard|placeholder|number|appear|seem|turn|in +fact|actually|reality|merely",
    ),
    # "I doubt that these experiments ever took place."
    ChargeRule(
        NEVER_DONE,
        "never _ever_ actually really",
        rf"\b{_WORK_DONE}{ASIDE} (?:{IS}|{HEDGES})never (?:\w+ly )?(?:took place|happened|existed"
        rf"|occurred|taken place)|\bnever (?:been )?(?:actually|really) (?:been )?(?:{_DONE}|ran)\b"
        rf"|{_IS_REPORTED}\b.{{0,150}}\b(?:that|which|but|yet) (?:\w+ ){{0,4}}never "
        rf"(?:\w+ ){{0,2}}(?:{_DONE}|ran|took place|happened)\b"
        rf"|\b(?:doubt\w*|whether|unclear|evidence|believe|no|none)\b.{{0,80}}\b{_WORK_DONE}{ASIDE} "
        rf"(?:{IS})?(?:ever|actually|really) (?:been )?(?:{_DONE}|took place|happened)\b"
        rf"|\b{_WORK_DONE}{ASIDE} (?:appears?|seems?|{IS}(?:clearly|evidently|apparently|likely))"
        rf" {HEDGES}never {HEDGES}{_DONE}\b",
        near=f"{_DONE}|ran |took|taken|happened|existed|occurred",
        is_of_a_lack=True,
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
)
