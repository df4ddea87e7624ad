"""Reads CSV and TSV files, as programs and spreadsheets save them."""

import ast
import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Set
from itertools import accumulate, islice, product

from site_builder.decode import file_bytes, json_stream, json_value
from site_builder.importers.batch import Batch, Place
from site_builder.importers.values import field_error
from site_builder.problems import Unreadable, quoted

_SEPARATORS = ",;\t|"
_MAX_HEADER_LINE = 20
_LONGEST_CELL = 500_000  # Python's parser takes some hundred bytes for each character of a list
_OPENS_LIST = re.compile(r"\[(?![\w ,.-]*\]\s*\S)")  # "['a', 'b']", but not "[3] is not cited"
_COLUMN_ALIASES = {"id": "paper_id"}


def column_name(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", heading.strip().lower())


def rows(
    path: str, columns: Set[str], batch: Batch, other_form: str = ""
) -> Iterator[tuple[Place, dict[str, str]]]:
    """Each row that is not empty, by column. The header is the first line with all `columns`.

    `other_form` names what else the file could have been, for the message if it is no table.
    """
    with batch.reading(Place(path)):
        text = file_bytes.decode(b"".join(file_bytes.blocks(path)))
        csv.field_size_limit(_LONGEST_CELL)
        lines_above, separator, header = _find_header(text, columns, other_form)
        lines = islice(io.StringIO(text, newline=None), lines_above + 1, None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
        line = lines_above + 2
        # A row may end before the optional column "venue". Any other short row was cut off.
        fewest_cells = max(n for n, name in enumerate(header, 1) if name not in ("", "venue"))
        try:
            for number, cells in enumerate(reader):
                if number >= json_stream.MAX_RECORDS:
                    cause = f"it holds more than {json_stream.MAX_RECORDS:,} rows"
                    raise Unreadable("limit", cause, "split it")
                place, line = Place(path, line), lines_above + 2 + reader.line_num
                if any(map(str.strip, cells)) and _names(cells) != header:
                    with batch.reading(place):
                        yield place, _row(header, cells, fewest_cells)
        except csv.Error as error:
            remedy = "look for a quotation mark that is not closed, or export the file again"
            raise Unreadable("csv", f"the row cannot be read ({error})", remedy, line) from error


def _names(cells: list[str]) -> list[str]:
    """The cells as column names. An alias gives way to its real name, unless that is taken."""
    names = [column_name(cell) for cell in cells]
    renamed = {alias: name for alias, name in _COLUMN_ALIASES.items() if name not in names}
    return [renamed.get(name, name) for name in names]


def _find_header(text: str, columns: Set[str], other_form: str) -> tuple[int, str, list[str]]:
    """The number of lines above the header, the separator, and the names of the columns."""
    lines = list(islice(io.StringIO(text[:_LONGEST_CELL], newline=""), _MAX_HEADER_LINE))
    line_ends = list(accumulate(map(len, lines)))
    for (lines_above, line), separator in product(enumerate(lines), _SEPARATORS):
        names = _names(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        if columns <= set(names):
            counts = Counter(filter(None, names))
            if repeated := next((name for name in counts if counts[name] > 1), ""):
                cause = f"the column {quoted(repeated)} is there twice"
                raise Unreadable("csv", cause, "keep one", lines_above + 1)
            if line_ends[lines_above] >= _LONGEST_CELL:
                cause = f"the header has more than {_LONGEST_CELL:,} characters"
                raise Unreadable("limit", cause, "drop the columns that no review needs")
            return lines_above, separator, names
    cause = f"it has no header with the columns {' and '.join(sorted(columns))}"
    if other_form:
        raise Unreadable(
            "csv", f"it is not {other_form}, and {cause}", "give a file of either form"
        )
    raise Unreadable("csv", cause, "name them in the first line, and save the file as CSV")


def _row(header: list[str], cells: list[str], fewest_cells: int) -> dict[str, str]:
    if len(cells) < fewest_cells or any(map(str.strip, cells[len(header) :])):
        cause = f"the row has {len(cells)} cells, and the header {len(header)}"
        raise Unreadable("csv", cause, "complete the row, and quote cells that hold the separator")
    return dict(zip(header, cells, strict=False))


def list_or_text(name: str, cell: str) -> object:
    """The list that a cell spells in Python, or else its text. The cell is parsed, never run."""
    if not _OPENS_LIST.match(cell := cell.strip()):
        return cell
    try:
        with warnings.catch_warnings(action="ignore"):  # Python warns of escapes such as "\gamma"
            value = ast.literal_eval(cell)
        repr(value)  # raises ValueError for a number that is too long to be written out
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError) as error:
        cause = f"{quoted(cell)} is not a plain list of texts"
        raise field_error(name, cause, "write it as in ['First point', 'Second point']") from error
    json_value.check_depth(value)
    return value
