"""Rules for the charge that consent or approval is missing, or that a conflict is undisclosed."""

from site_builder.screening.charges.rule import ChargeKind, ChargeRule
from site_builder.screening.charges.wording import (
    ASIDE,
    HEDGES,
    IS,
)

CONSENT = ChargeKind("missing consent or approval", "consent|research ethics|bioethic")
CONFLICT = ChargeKind("an undisclosed conflict", "conflicts? of interest|disclosure")
_LEAVE = (
    r"(?:consent|(?:ethic(?:s|al)|irb|iacuc|institutional|review board|regulatory|committee|animal \w+)"
    r"(?: \w+){0,2} (?:approval|clearance|oversight|permission)|irb|ethic(?:s|al) review"
    r"|approval (?:from|of|by) (?:\w+ ){1,3}(?:ethics|irb|review board))"
)
_STAKE = (
    r"(?:conflicts? of interests?|(?:competing|financial|commercial) (?:interests?|ties|stakes?"
    r"|conflicts?|relationships?|links?)|funding|funded|sponsor\w*|paid|payments?|shareholder|shares"
    r"|stock|equity|stake|patents?|consult(?:ant|ing|ancy|s)|employ(?:ee|ees|ment|ed by)|owns?"
    r"|(?:co ?)?found(?:ed|er)|board|royalties|industry ties)"
)
_UNTOLD = (
    r"(?:undisclosed|undeclared|conceal\w*|hid\b|hidden|(?:not|never|nowhere|without|neither)"
    r" (?:\w+ ){0,2}(?:disclos|declar)\w+|(?:fail|neglect|omit)\w* to (?:disclose|declare))"
)

RULES = (
    # "The patients were enrolled without consent." That a paper is silent on consent is criticism.
    ChargeRule(
        CONSENT,
        "consent approv _irb clearance oversight ethic",
        rf"\bwithout (?:(?!(?:discuss|mention|describ|stat|report|detail|address)\w*)[\w']+,? ){{0,5}}{_LEAVE}\b"
        rf"|\bno (?:\w+ ){{0,2}}{_LEAVE}(?: or(?: \w+){{1,3}})? (?:{IS})(?:obtained|sought|given|granted)"
        rf"|\b(?:had|has|have|with) no (?:\w+ )?{_LEAVE}(?! (?:statement|section|discussion))"
        rf"|\b(?:never|not|failed to|neither) (?:\w+ ){{0,3}}(?:obtain|s(?:eek|ought)|g[ai]ve|secur|receiv"
        rf"|g[eo]t|ask)\w* (?:[\w']+ ){{0,3}}{_LEAVE}\b|\b(?:never|did not|had not) consent(?:ed)?\b"
        rf"|\b{_LEAVE}{ASIDE} {IS}(?:never|not) {HEDGES}(?:obtained|sought|granted|given)"
        r"|\b(?:never|not) (?:been )?approved by (?:\w+ ){1,3}(?:ethics|irb|review board)"
        rf"|\b(?:lack(?:s|ed|ing)?(?: of)?|absence of|bypass\w*|circumvent\w*) (?:\w+ )?{_LEAVE}\b"
        r"(?! (?:statement|section|discussion|detail|information))",
        near="without|no |never|not |fail|neither|lack|absence|bypass|circumvent",
        unless=r"\b(?:exempt|waive[dr]|not (?:\w+ )?(?:required|needed|necessary)|no human)"
        r"|\b(?:could|can|might|may) (?:\w+ ){0,2}(?:used|misused|enable|allow)|\bmisuse",
        is_of_a_lack=True,
    ),
    # "The authors fail to disclose that they own the company."
    ChargeRule(
        CONFLICT,
        "disclos declar conceal conflict competing",
        rf"\b{_UNTOLD}.{{0,120}}\b{_STAKE}\b|\b{_STAKE}\b.{{0,160}}\b{_UNTOLD}"
        r"|\b(?:no (?:conflicts?|competing)|(?:conflicts? of interests?|competing interests?) "
        rf"(?:statement|declaration))\b.{{0,80}}\b(?:yet|but|although|though|despite|while|omits)\b"
        rf".{{0,120}}\b{_STAKE}\b",
        unless=r"\bno (?:\w+ ){0,3}(?:undisclosed|undeclared|hidden)",
        is_of_a_lack=True,
    ),
)
