"""Papers typeset by pdfLaTeX. TeX's own record of each label's page is the truth for the tests."""

import random
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.helpers import need

WORDS = """the moss sensor of each roof gives a reading that we compare with rain in three towns
and so calibration drifts considerably whenever temperature or illumination changes""".split()  # noqa: SIM905
CLAIM = "Each roof can have at most 3 sensors, which is not enough for a gain of $-0.5$ points."
ARTICLE = r"\documentclass{article}"
STYLES = {
    "plain": ARTICLE,
    # As IEEEtran sets them: "II. METHOD", "A. Data", "TABLE I" on a line of its own, and "Fig. 1."
    "ieee": r"""\documentclass[twocolumn]{article}\makeatletter
        \renewcommand\thesection{\Roman{section}}\renewcommand\thetable{\Roman{table}}
        \renewcommand\thesubsection{\thesection-\Alph{subsection}}
        \def\@seccntformat#1{\csname shown#1\endcsname.\ }
        \def\shownsection{\thesection}\def\shownsubsection{\Alph{subsection}}
        \renewcommand\section{\@startsection{section}{1}{0pt}{3ex}{1ex}{\centering\scshape}}
        \renewcommand\subsection{\@startsection{subsection}{2}{0pt}{2ex}{1ex}{\itshape}}
        \def\fnum@table{\centering TABLE~\thetable\par}\def\fnum@figure{Fig.~\thefigure.}
        \long\def\@makecaption#1#2{\footnotesize #1\ #2\par}
        \def\appendix{\setcounter{section}{0}\def\thesection{\Alph{section}}
          \def\theHsection{\Alph{section}}\def\shownsection{Appendix~\thesection}}\makeatother""",
    "contents": ARTICLE + r"\def\front{\tableofcontents\listoftables\listoffigures\newpage}",
    "line numbers": ARTICLE + r"\usepackage{lineno}\def\front{\linenumbers}",
    "restart": ARTICLE
    + r"\def\back{\setcounter{table}{0}\setcounter{equation}{0}\setcounter{theorem}{0}}",
    "prefixed": ARTICLE + r"\def\back{\setcounter{table}{0}\def\thetable{A\arabic{table}}}",
}
# What looks like a caption, a heading or an equation's number, and is none.
DECOYS = r"""\noindent The sensors of all roofs are given in\linebreak Table~\ref{table1}. They
    follow from Eq.~(\ref{equation1})\linebreak as do those in the list.\footnote{Wet Roofs Only.}

    \begin{enumerate}\item \textbf{Dry Roofs} count. \item \textbf{Wet Roofs} too.\end{enumerate}
    \noindent\begin{tabular*}{\linewidth}{@{\extracolsep{\fill}}lrr@{}}
    Town & (1) & (2)\\ 2 Towns & 4 & 5\end{tabular*}

    \noindent Figure~\ref{figure1} shows the same."""


class Typeset(NamedTuple):
    data: bytes
    pages: dict[str, set[int]]  # by label, such as "table II"; "claim" is where CLAIM stands


def typeset(source):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "paper.tex").write_text(source)
        for _ in range(3 if r"\tableofcontents" in source else 2 if r"\ref" in source else 1):
            command = [need("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "paper"]
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            assert result.returncode == 0, result.stdout[-1500:]
        pages = {}
        label = r"\\newlabel\{([a-z]+)[\d.]*\}\{\{(.*?)\}\{(\d+)\}"
        for kind, number, page in re.findall(label, Path(folder, "paper.aux").read_text()):
            number = re.sub(r"\\mbox|[{} ]", "", number)
            pages.setdefault(kind if kind == "claim" else f"{kind} {number}", set()).add(int(page))
        return Typeset(Path(folder, "paper.pdf").read_bytes(), pages)


def _part(number, kind, rng):
    def text(words):
        return " ".join(rng.choices(WORDS, k=words)).capitalize() + ".\n\n"

    def floating(name):
        caption = rf"\caption{{{text(6).strip()}}}\label{{{name}{number}}}"
        return rf"\begin{{{name}}}\centering{caption}\rule{{4cm}}{{3cm}}\end{{{name}}}"

    subsections = (
        rf"\subsection{{Data of Town {name}}}\label{{section{number}.{index}}}{text(170)}"
        for index, name in enumerate(("North", "South") if kind == "section" else ())
    )
    return rf"""\section{{Roofs in {WORDS[number].title()} Towns}}\label{{{kind}{number}}}
        {text(220)}{floating("table")}{text(120).strip()}
        \begin{{equation}}y_i=\frac{{x^{number}}}{{n}}\label{{equation{number}}}\end{{equation}}
        {text(60)}{"".join(subsections)}{floating("figure")}
        \begin{{theorem}}Roofs\label{{theorem{number}}} hold. {text(25)}\end{{theorem}}
        {text(100)}"""


@cache
def paper(style="plain", hyperref=False, seed=1):
    """Four sections and an appendix, each with a table, a figure, an equation and a theorem."""
    rng = random.Random(seed)
    package = r"\usepackage{hyperref}" if hyperref else ""
    first, second, *later = (_part(number, "section", rng) for number in range(1, 5))
    return typeset(rf"""{STYLES.get(style, style)}\providecommand\front{{}}\providecommand\back{{}}
        {package}\newtheorem{{theorem}}{{Theorem}}\begin{{document}}\front
        {first}{second}\pagebreak\noindent\label{{claim}}{CLAIM}

        {"".join(later)}{DECOYS}\clearpage\appendix\back{_part(5, "appendix", rng)}
        \end{{document}}""")


@cache
def short(body, preamble=""):
    """A PDF of these few words, and of one more sentence so that it is no scan."""
    last = "This last sentence of the paper is there to have enough letters."
    return typeset(rf"{ARTICLE}{preamble}\begin{{document}}{body}\par {last}\end{{document}}").data
