"""Makes the site's WOFF2 fonts while the package is built, so that none is committed."""

import re
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import USE_MY_METRICS
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COPYRIGHT = 0  # its number in a font's table of names
# The features that browsers apply unasked. Small capitals and the like are left out.
FEATURES = ["ccmp", "kern", "liga", "mark", "mkmk", "dtls", "flac", "ssty"]
VARIATION_SELECTORS = range(0xFE00, 0xFE10)  # one of them tells \mathcal from \mathscr
PRIMES = range(0x2032, 0x2038)


def _shipped(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(name)))


def _mend_widths(font: TTFont) -> None:
    """Some glyphs claim the width of one of their parts. On Linux, text then runs into a "%"."""
    outlines, widths = font["glyf"], font["hmtx"]
    for name in font.getGlyphOrder():
        for part in outlines[name].components if outlines[name].isComposite() else ():
            if widths[part.glyphName][0] != widths[name][0]:
                part.flags &= ~USE_MY_METRICS


def _rare_characters(stylesheet: Path, name: str) -> set[int]:
    """Those for which the stylesheet sends a browser to the whole file of this name."""
    face = rf"url\(fonts/{name}\.woff2\)[^}}]*unicode-range:([^;]*)"
    [ranges] = re.findall(face, stylesheet.read_text(encoding="utf-8"))
    return set(subset.parse_unicodes(ranges))


def _stretchy_characters(font: TTFont) -> set[int]:
    """Browsers take the larger sizes of a bracket or an operator from the first file alone."""
    variants = font["MATH"].table.MathVariants
    names = {*variants.VertGlyphCoverage.glyphs, *variants.HorizGlyphCoverage.glyphs}
    return {code for code, name in font.getBestCmap().items() if name in names}


def _drop_script_shapes(font: TTFont) -> None:
    """Sturdier letters for indices are a third of the file. Only a prime looks wrong without."""
    table, primes = font["GSUB"].table, {font.getBestCmap()[code] for code in PRIMES}
    for record in table.FeatureList.FeatureRecord:
        for number in record.Feature.LookupListIndex if record.FeatureTag == "ssty" else ():
            for part in table.LookupList.Lookup[number].SubTable:
                part.alternates = {k: v for k, v in part.alternates.items() if k in primes}


def _cut(font: TTFont, rare: set[int]) -> None:
    if "MATH" in font:
        rare = rare - _stretchy_characters(font)
        _drop_script_shapes(font)
    cutter = subset.Subsetter(subset.Options(layout_features=FEATURES, hinting=False))
    cutter.populate(unicodes={*font.getBestCmap(), *VARIATION_SELECTORS} - rare)
    cutter.subset(font)


def _save(font: TTFont, path: Path) -> None:
    font.flavor = "woff2"
    font.save(path.with_name(".partial"))
    path.with_name(".partial").replace(path)


class FontHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, "static", "fonts")
        serif = _shipped("font-source-serif-pro", "font_source_serif_pro/files")
        maths = _shipped("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf")
        stylesheet = folder.parent / "style.css"
        faces = {
            "serif": serif / "SourceSerifPro-Regular.ttf",
            "serif-italic": serif / "SourceSerifPro-It.ttf",
            "serif-semibold": serif / "SourceSerifPro-Semibold.ttf",
            "maths": maths,
        }
        changed = max(path.stat().st_mtime for path in (Path(__file__), stylesheet))
        for name, source in faces.items():
            common = folder / f"{name}-common.woff2"
            if not common.exists() or common.stat().st_mtime < changed:
                font = TTFont(source, recalcTimestamp=False)
                if source.parent == serif:
                    _mend_widths(font)
                _save(font, folder / f"{name}.woff2")
                _cut(font, _rare_characters(stylesheet, name))
                _save(font, common)
        # Both faces are under the same licence, so one text serves with both notices.
        notice = TTFont(maths)["name"].getDebugName(COPYRIGHT)
        licence = (serif / "LICENSE.txt").read_text(encoding="utf-8")
        text = f"STIX Two Math: {notice}\n\nSource Serif Pro: {licence}"
        (folder / "OFL.txt").write_bytes(text.encode())
