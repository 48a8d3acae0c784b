"""Turning whatever was uploaded into text, and carrying that from a preview to its import."""

import base64
import csv
import io
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from games.book.imports.found import MOST_BYTES
from games.web.refusals import Malformed, TooLarge

NEXT_SHEET = "\f"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
MOST_ROWS, MOST_COLUMNS = 100_000, 200  # of a workbook


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(_("A file can have 20 MB at most, also once it is unpacked."))


def as_text(content: bytes) -> str:
    """Return a file's text. A workbook's sheets become lines of cells with tabs between them."""
    if zipfile.is_zipfile(io.BytesIO(content)):
        return NEXT_SHEET.join(_sheets(content))
    if not (decoded := from_bytes(content, cp_isolation=ENCODINGS, threshold=0.5).best()):
        raise _unknown_kind()
    return str(decoded)


def pack(text: str) -> str:
    """Make text fit a hidden field, so that nothing is stored until the import is confirmed."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(errors="replace"))).decode()


def unpack(packed: str) -> bytes:
    try:
        content = zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), 2 * MOST_BYTES)
    except (ValueError, zlib.error):
        raise Malformed(_("That preview was damaged on its way. Choose the file again.")) from None
    return content


def _sheets(content: bytes) -> Iterator[str]:
    from openpyxl import load_workbook  # Slow to import, and only an import's worker needs it.

    try:
        require_small(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist))
        rows_left = MOST_ROWS
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs get them wrong.
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t")
            for row in sheet.iter_rows(values_only=True):
                writer.writerow(map(_cell, row[:MOST_COLUMNS]))
                if not (rows_left := rows_left - 1):
                    raise TooLarge(
                        _("That workbook has too many rows. Copy the results to a new one.")
                    )
            yield text.getvalue()
    except TooLarge:
        raise
    except Exception as error:  # A damaged workbook can fail in any part of its reader.
        raise _unknown_kind() from error


def _cell(value: Any) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, float):  # Four places, so that 10.125 is not read as 10,125.
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return "" if value is None else str(value).replace(NEXT_SHEET, " ")


def _unknown_kind() -> Malformed:
    return Malformed(_("That file cannot be read. Save it as CSV or xlsx, and try again."))
