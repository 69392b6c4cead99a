"""One table, saved in the many ways that people save it."""

import csv
import io
from decimal import Decimal

import openpyxl
import xlwt
from odf import element, opendocument, table, text

from error_surface.tables.options import Options
from error_surface.tables.read import read_table
from error_surface.work import finish

NAMES = ["Größe", "Temp °C", "Yield"]
ROWS = [[1.5, 20.25, 0.1], [2.0, -3.5, 0.4], [1250.75, 18.0, 0.9], [0.004, 7.125, 0.65]]


def read(data, **options):
    return finish(read_table(data.encode() if isinstance(data, str) else data, Options(**options)))


def numbers_of(found):
    return [
        [*row, target]
        for row, target in zip(found.inputs.tolist(), found.targets.tolist(), strict=True)
    ]


def xlsx(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def xls(**sheets):
    book, data = xlwt.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.write(down, across, cell)
    book.save(data)
    return data.getvalue()


def ods(**sheets):
    """A row or a cell may be given as its element."""
    book, data = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        for row in rows:
            if isinstance(row, element.Element):
                sheet.addElement(row)
                continue
            line = table.TableRow()
            for value in row or [""]:
                if isinstance(value, element.Element):
                    cell = value
                elif isinstance(value, str):
                    cell = table.TableCell(valuetype="string")
                    cell.addElement(text.P(text=value))
                else:
                    cell = table.TableCell(valuetype="float", value=value)
                line.addElement(cell)
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    book.save(data)
    return data.getvalue()


def _spelling(random, decimal, spaces):
    """How one column's numbers are typed."""
    group = random.choice(["", "", "," if decimal == "." else ".", "'", *[" ", "\xa0"] * spaces])
    unit = random.choice(["{}", "{}", "{}", "%", "${}", "£{}", *["{} €"] * spaces])
    minus = random.choice(["-{}", "-{}", "−{}", "({})"])

    def spell(value):
        digits = f"{abs(Decimal(repr(value))) * (100 if unit == '%' else 1):,f}"
        digits = digits.translate(str.maketrans({",": group, ".": decimal}))
        written = digits + "%" if unit == "%" else unit.format(digits)
        return minus.format(written) if value < 0 else written

    return spell


def saved(random, names, rows):
    """The table in a random combination of forms. Returns its bytes, and whether it has names."""
    separator = random.choice([",", ",", ";", ";", "\t", "|", " ", "workbook"])
    spaced, decimal = separator == " ", random.choice(".,")
    spellings = [_spelling(random, decimal, not spaced) for _ in names]
    lines = [[spell(value) for spell, value in zip(spellings, row, strict=True)] for row in rows]
    if separator == "workbook" and random.random() < 0.5:
        lines = [list(row) for row in rows]
    if headed := random.random() < 0.8:
        lines.insert(0, list(names))
        if random.random() < 0.3:
            lines = [["", *lines[0]], *([str(n), *line] for n, line in enumerate(lines[1:]))]
    if not spaced and random.random() < 0.3:
        gap = random.randint(0, len(lines[0]))
        lines = [[*line[:gap], "", *line[gap:]] for line in lines]
    blank = random.choice([[], [""] * len(lines[0])]) if not spaced else []
    for _ in range(random.randint(0, 2)):
        lines.insert(random.randint(0, len(lines)), blank)
    if random.random() < 0.4:
        lines[:0] = [
            [random.choice(["Greenhouse trial, spring", "Results for 2024", "Trial"]), *blank[1:]],
            blank,
        ]
    if separator == "workbook":
        return random.choice([xlsx, xls, ods])(Data=lines), headed

    written = io.StringIO()
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(written, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(lines)
    content = random.choice(["", "", "# made by hand; see notes, please\n"]) + written.getvalue()
    content = content.replace("\n", random.choice(["\n", "\r\n", "\r"]))
    encodings = ["utf-8", "utf-8-sig", "utf-16", *["cp1252"] * ("−" not in content)]
    return content.encode(random.choice(encodings)), headed
