"""All that opens a PDF. It runs in a worker, since a hostile file can crash or stall PDFium."""

import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import ImageOps

from site_builder.locating.labels import pages_of_labels
from site_builder.locating.lines import Layout, layout_of
from site_builder.text import quoted

_MOST_PAGES = 500
_MOST_MEMORY = 2**30  # bytes
_FEWEST_LETTERS = 30  # a scan may still have a stamp and page numbers
_PICTURE_SIDE = 2000  # pixels, along the longer side
_STAMP = re.compile(r"arXiv:(\S+v[0-9]+) (?:\[[\w.-]+\] )?[0-9]{1,2} [A-Z][a-z]{2} [0-9]{4}")


class Unusable(Exception):
    """The fault lies in the file, so reading it again is of no use."""


class Reading(NamedTuple):
    places: dict[str, int]
    quotations: dict[str, int]
    stamp: str  # the id and version that arXiv prints in the margin; empty if it has none


@contextmanager
def _opened(path: str) -> Iterator[pdfium.PdfDocument]:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        with pdfium.PdfDocument(path) as document:
            yield document
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise Unusable("it is encrypted" if is_locked else "it is damaged") from None
    except MemoryError:
        raise Unusable("reading it takes too much memory") from None


def _quotation_pages(layout: Layout, quotations: dict[str, str]) -> dict[str, int]:
    lines = defaultdict(list)
    for line in layout.lines if quotations else ():
        lines[line.page].append(line.text)
    texts = {page: quoted.comparable("\n".join(own)) for page, own in lines.items()}
    found = {key: [p for p in texts if words in texts[p]] for key, words in quotations.items()}
    return {key: pages[0] for key, pages in found.items() if len(pages) == 1}


def read(path: str, quotations: dict[str, str]) -> Reading:
    """`quotations` has the words of each by its key."""
    with _opened(path) as document:
        if len(document) > _MOST_PAGES:
            raise Unusable(f"it has more than {_MOST_PAGES} pages")
        layout = layout_of(document)
        if sum(sum(map(str.isalpha, line.text)) for line in layout.lines[:1000]) < _FEWEST_LETTERS:
            raise Unusable("it has no text, so it is probably scanned")

        def page_of(name: str) -> int:
            destination = raw.FPDF_GetNamedDestByName(document, name.encode())
            return raw.FPDFDest_GetDestPageIndex(document, destination) + 1 if destination else 0

        stamps = (_STAMP.fullmatch(line.text) for line in layout.lines if line.page == 1)
        return Reading(
            pages_of_labels(layout, page_of),
            _quotation_pages(layout, quotations),
            next((stamp[1] for stamp in stamps if stamp), ""),
        )


def picture(path: str, number: int) -> bytes:
    """One page as PNG, without most of its blank margins."""
    with _opened(path) as document:
        page, file = document[number - 1], io.BytesIO()
        image = page.render(scale=_PICTURE_SIDE / max(page.get_size())).to_pil()
        printed = image.crop(ImageOps.invert(image.convert("L")).getbbox())
        ImageOps.expand(printed, _PICTURE_SIDE // 50, "white").save(file, "PNG", compress_level=1)
        return file.getvalue()
