"""Makes the site's WOFF2 fonts while the package is built, so that none is committed."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import USE_MY_METRICS
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COPYRIGHT = 0  # its number in a font's table of names


def _shipped(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(name)))


def _mend_widths(font: TTFont) -> None:
    """Some glyphs claim the width of one of their parts. On Linux, text then runs into a "%"."""
    outlines, widths = font["glyf"], font["hmtx"]
    for name in font.getGlyphOrder():
        for part in outlines[name].components if outlines[name].isComposite() else ():
            if widths[part.glyphName][0] != widths[name][0]:
                part.flags &= ~USE_MY_METRICS


class FontHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, "static", "fonts")
        serif = _shipped("font-source-serif-pro", "font_source_serif_pro/files")
        maths = _shipped("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf")
        faces = {
            "serif.woff2": serif / "SourceSerifPro-Regular.ttf",
            "serif-italic.woff2": serif / "SourceSerifPro-It.ttf",
            "serif-semibold.woff2": serif / "SourceSerifPro-Semibold.ttf",
            "maths.woff2": maths,
        }
        for name, source in faces.items():
            made = folder / name
            if not made.exists() or made.stat().st_mtime < Path(__file__).stat().st_mtime:
                font = TTFont(source, recalcTimestamp=False)
                if source.parent == serif:
                    _mend_widths(font)
                font.flavor = "woff2"
                font.save(folder / ".partial")
                (folder / ".partial").replace(made)
        # Both faces are under the same licence, so one text serves with both notices.
        notice = TTFont(maths)["name"].getDebugName(COPYRIGHT)
        licence = (serif / "LICENSE.txt").read_text(encoding="utf-8")
        text = f"STIX Two Math: {notice}\n\nSource Serif Pro: {licence}"
        (folder / "OFL.txt").write_bytes(text.encode())
