"""Reading a list of names as it was typed, or pasted from a message or a spreadsheet."""

import csv
import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.web.fields import TextField

# A tab, and the commas and semicolons of Latin, Arabic, N'Ko, Ethiopic and CJK text.
_BETWEEN = "[\t,;\u060c\u061b\u07f8\u1363\u1364\u3001\ufe50\ufe51\uff0c\uff1b\uff64]"
# What stands before a name in a list: "1.", "(2)", a keycap, a circled number, a dash or a bullet.
_MARKER = (
    r"\(?\d\d?[.):\uff0e\uff09](?!\d)|\d\ufe0f?\u20e3|[\U0001f51f\u2460-\u2473]"
    r"|[-*\u2013\u2014](?!\S)|-(?=[^\W_])|[•·◦▪‣●・☐]\ufe0f?"
)
_NUMBERED = r"\(?\d\d?[.)] "
_QUOTED_OR_GAP = re.compile(rf'("[^"]*")| ?{_BETWEEN} ?(?:{_MARKER})? ?')
_CURLY_QUOTED = re.compile(r"[“„«]([^“”»,]{1,24},[^“”»]{1,24})[“”»]")  # as a phone types them
_NUMBER = re.compile(r"\W*\d[\d\W]*")


def read_names(text: str) -> list[str]:
    lines = text.lstrip("\ufeff").splitlines()
    # A line such as "Tonight:" is a heading.
    rows = [row for line in lines if not line.strip().endswith(":") and (row := _cells(line))]
    cells = [cell for row in rows for cell in row]
    names_by_row = [[cell for cell in row if not _NUMBER.fullmatch(cell)] for row in rows]
    names = [name for row in names_by_row for name in row]
    in_columns = any(len(row) > 1 for row in rows) and (
        0 < len(names) < len(cells) or ("\t" in text and len(rows) > 1)
    )
    if not in_columns:
        return cells
    # A table is clear only if it has one name in each row, and the rest are numbers.
    if len(rows) > 1 and min(map(len, rows)) > 1 and set(map(len, names_by_row)) == {1}:
        return names
    raise ValidationError(
        _("That looks like a table, and it is not clear which are the names. Put one on each line.")
    )


def _cells(line: str) -> list[str]:
    """Split a line at whatever parts names, unless that is within quotation marks."""
    line = _CURLY_QUOTED.sub(r'"\1"', re.sub(r"[^\S\t]+", " ", line.strip()))
    if re.match(_NUMBERED, line):
        line = re.sub(rf" (?={_NUMBERED})", ",", line)
    with_commas = _QUOTED_OR_GAP.sub(lambda found: found[1] or ",", f",{line}")
    try:
        (row,) = csv.reader([with_commas], strict=True)
    except csv.Error as error:
        message = _("In “%(line).40s”, put quotation marks around a whole name, or leave them out.")
        raise ValidationError(message, params={"line": line}) from error
    return list(filter(None, map(TextField().to_python, row)))
