"""Numbers as people write them: 1,250.75 and 1.250,75, 12 %, −3, (40), € 5 and 65 kg."""

import math
import re
from typing import NamedTuple

from app.tables.grid import Cell

MISSING_TEXT = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "#na", "#nv", "nan", "-nan", "null", "<na>", "?"}
)
MISSING_NUMBER = MISSING_TEXT | {"-", "--", "–", "—", ".", "none"}

_PLAIN_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–‒﹣－", "-"),
        **dict.fromkeys("\xa0\u2009\u202f\u2007", " "),
        "’": "'",
        "．": ".",
        "，": ",",
        "％": "%",
        "＋": "+",
    }
    | dict.fromkeys("\u200b\u200e\u200f\ufeff")
)
_CURRENCY = r"(?:[A-Z]{0,2}\$|[¢-¥₠-⃀￥]|USD|EUR|GBP|CHF|JPY|kr\.?|zł|Kč|Fr\.)"
_MEASURE = r"(?:[kcmµn]?(?:m[²³]?|g|s|l|L|V|A|W|N|Pa|Hz)(?:/[hs])?|°[CF]|kWh|kcal|lbs?|min|h|ft)"
_NUMBER = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+])? ?(?:(?P<before>{_CURRENCY}) ?(?P<inner>[-+(])?)?"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>[eE][-+]?\d{1,4})?"
    rf" ?(?P<after>%|{_CURRENCY}|(?<= ){_MEASURE})?(?P<last>[-)])?"
)


def _digits_pattern(mark: str) -> re.Pattern[str]:
    groups = "' " + ("," if mark == "." else ".")
    whole = rf"\d*|[1-9]\d{{0,2}}([{groups}])\d{{3}}(?:\1\d{{3}})*"
    if mark == ".":
        whole += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # lakhs and crores
    return re.compile(rf"(?:{whole})(?:[{mark}]\d*)?")


_DIGITS = {mark: _digits_pattern(mark) for mark in ".,"}
_UNGROUP = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


class Number(NamedTuple):
    """A cell's value under each decimal mark: NaN where it makes no sense."""

    point: float
    comma: float
    unit: str
    """A currency, percent sign or unit of measure, if it had one."""


def read_number(cell: Cell) -> Number | None:
    if isinstance(cell, float):
        return Number(cell, cell, "")
    found = _NUMBER.fullmatch(cell if cell.isascii() else cell.translate(_PLAIN_SIGNS))
    if not found:
        return None
    opened, sign, before, inner, digits, exponent, after, last = found.groups("")
    signs = opened + sign + inner + last
    if signs not in ("", "+", "-", "()") or (before and after):
        return None
    # Moving the decimal point in the text keeps 12.3% exactly equal to 0.123.
    power = int(exponent[1:] or 0) - 2 * (after == "%")
    point, comma = (
        float(f"{'-' * (signs in ('-', '()'))}{digits.translate(_UNGROUP[mark])}e{power}")
        if _DIGITS[mark].fullmatch(digits)
        else math.nan
        for mark in ".,"
    )
    return (
        Number(point, comma, before or after)
        if math.isfinite(point) or math.isfinite(comma)
        else None
    )


def is_measure(unit: str) -> bool:
    return re.fullmatch(_MEASURE, unit) is not None


def is_number(cell: Cell) -> bool:
    return read_number(cell) is not None


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.lower() in MISSING_NUMBER
