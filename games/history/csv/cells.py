"""Keeping a spreadsheet from reading text as a formula, a number or a date."""

import re
import unicodedata

_MONTHS = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    "|nov(ember)?|dec(ember)?"
)
_FORMULA = r"[=+\-@]"
_CONSTANT = r"true|false|#(n/a|name\?|(null|div/0|value|ref|num)!)"
# Digits, with nothing but what may stand in a number, a sum of money, a date or a time.
_FIGURE = rf"(?=.*\d)([\d\s.,:/%()+\-$¢-¥₠-⃀]|{_MONTHS}|(?<=\d)(e(?=[+\-]?\d)|\s?[ap]m?$))+"
_MISREAD = re.compile(rf"{_FORMULA}.*|{_CONSTANT}|{_FIGURE}", re.IGNORECASE)


def as_text(text: str, separator: str = ",") -> str:
    """Put an apostrophe before what would be misread, and leave all else as it is."""
    # A spreadsheet that expects the other separator starts a new cell there.
    other = ";" if separator == "," else ","
    text = re.sub(rf'{other}(?=[\s"]*{_FORMULA})', f"{other}'", text)
    return f"'{text}" if _MISREAD.fullmatch(unicodedata.normalize("NFKC", text)) else text
