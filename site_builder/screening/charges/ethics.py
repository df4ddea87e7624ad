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
    r"(?:consent|(?:patient|participant|parent|subject|guardian)s?(?:'s)? (?:permission|knowledge)"
    r"|permission from (?:\w+ )?(?:patients|participants|parents|guardians)"
    r"|(?:required|necessary) approval|(?:ethic(?:s|al)|irb|iacuc|institutional|review board"
    r"|regulatory|committee|animal \w+)(?: \w+){0,2} (?:approval|clearance|oversight|permission)"
    r"|irb|(?:ethics|ethical|institutional) review"
    r"|approval (?:from|of|by) (?:\w+ ){1,3}(?:ethics|irb|review board))"
)
_SUBJECTS = (
    r"(?:patients?|participants?|parents?|subjects?|children|students|inmates|donors|volunteers)"
)
_STAKE = (
    r"(?:conflicts? of interests?|(?:competing|financial|commercial) "
    r"(?:interests?|ties|stakes?|conflicts?|relationships?|links?)|funding|funded|sponsor\w*|paid"
    r"|payments?|shareholder|shares|stock|equity|stake|patents?|consult(?:ant|ing|ancy|s)"
    r"|employ(?:ee|ees|ment|ed by)|owns?|(?:co ?)?found(?:ed|er)|board|royalties|industry ties)"
)
_UNTOLD = (
    r"(?:undisclosed|undeclared|conceal\w*|hid\b|hidden"
    r"|(?:not|never|nowhere|without|neither) (?:\w+ ){0,2}(?:disclos|declar|reveal)\w*"
    r"|left out of the disclosure|(?:fail|neglect|omit)\w* to (?:disclose|declare))"
)

RULES = (
    # "The patients were enrolled without consent." That a paper is silent on consent is criticism.
    ChargeRule(
        CONSENT,
        "consent approv _irb clearance oversight ethic permission institutional",
        r"\bwithout (?:"
        rf"(?!(?:discuss|mention|describ|stat|report|detail|address)\w*)[\w']+,? ){{0,5}}{_LEAVE}\b"
        rf"|\bno (?:\w+ ){{0,2}}{_LEAVE}(?: or(?: \w+){{1,3}})? (?:{IS})(?:obtained|sought|given"
        r"|granted)|\b(?:no|missing) (?:(?:evidence|mention|indication|record) (?:of|that) )?"
        rf"(?:\w+ )?{_LEAVE}\b(?! (?:statement|section|discussion|form|concern|issue))"
        r"|\b(?:never|not|failed to|neither) (?:\w+ ){0,3}(?:obtain|s(?:eek|ought)|g[ai]ve|secur"
        rf"|receiv|g[eo]t|ask)\w* (?:[\w']+ ){{0,3}}{_LEAVE}\b|\b(?:never|did not|had not) consent"
        rf"(?:ed)?\b|\b{_LEAVE}{ASIDE} {IS}(?:never|not) {HEDGES}(?:obtained|sought|granted|given)"
        r"|\b(?:never|not) (?:been )?approved by (?:\w+ ){1,3}(?:ethics|irb|review board)"
        rf"|\b(?:lack(?:s|ed|ing)?(?: of)?|absence of|bypass\w*|circumvent\w*) (?:\w+ )?{_LEAVE}\b"
        r"(?! (?:statement|section|discussion|detail|information))",
        near="without|missing|no |never|not |fail|neither|lack|absence|bypass|circumvent",
        unless=r"\b(?:exempt|waive[dr]|(?:not|was|is) (?:\w+ )?(?:required|needed|necessary)"
        r"|no human)|\b(?:could|can|might|may) (?:\w+ ){0,2}(?:used|misused|enable|allow)|\bmisuse"
        r"|\bexcluded\b",
        is_of_a_lack=True,
    ),
    # "The parents had never agreed to it."
    ChargeRule(
        CONSENT._replace(is_often_a_topic=False),
        "agreed coerc wishes unwitting unknowing approved",
        rf"\b{_SUBJECTS}\b.{{0,60}}\b(?:(?:never|had not) agreed"
        r"|(?:was|were) (?:coerced|unwitting|unknowing))|\bagainst (?:[\w']+ ){1,4}wishes"
        r"|\bno (?:ethics \w+|irb|review board) (?:\w+ ){0,2}approved",
        is_of_a_lack=True,
    ),
    # "The authors fail to disclose that they own the company."
    ChargeRule(
        CONFLICT,
        "disclos declar conceal conflict competing",
        rf"\b{_UNTOLD}.{{0,120}}\b{_STAKE}\b|\b{_STAKE}\b.{{0,160}}\b{_UNTOLD}"
        r"|\b(?:no (?:conflicts?|competing)"
        r"|(?:conflicts? of interests?|competing interests?) (?:statement|declaration))\b.{0,80}\b"
        rf"(?:yet|but|although|though|despite|while|omits)\b.{{0,120}}\b{_STAKE}\b|\b"
        r"(?:clear|obvious|apparent|serious|major|significant|potential) conflicts? of interest\b"
        r"(?=.*\b(?:authors?|commercial|company|product|promot|vendor))|\b"
        r"(?:commercial|company|product|promot|advertis|marketing).{0,120}\bconflicts? of interest",
        unless=r"\bno (?:\w+ ){0,3}(?:undisclosed|undeclared|hidden)"
        r"|\b(?:properly|clearly|duly|openly|appropriately|transparently|fully) (?:disclos|declar)",
        is_of_a_lack=True,
    ),
    # "It is an advertisement for the authors' product."
    ChargeRule(
        CONFLICT,
        "advertis promot marketing",
        r"\b(?:advertis|promot|marketing)\w* (?:\w+ ){0,3}(?:the authors?(?:'s)?|their) (?:own )?"
        r"(?:commercial|product|company|startup|proprietary)",
        near="commercial|product|company|startup|proprietary",
    ),
)
