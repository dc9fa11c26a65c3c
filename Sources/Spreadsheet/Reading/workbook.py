"""Reads an .xlsx workbook from standard input, and prints the sheet that the argument names as CSV.

Exits with 3 after printing why the workbook is refused, with 4 if openpyxl is missing, and with 1 if it is unreadable.
"""

import csv
import datetime
import io
import resource
import sys
import zipfile
from typing import Any, NoReturn

MOST_PACKED_MIB = 16
MOST_UNPACKED_MIB = 128
# Empty cells count too, since a few bytes can put one cell in the last row or column.
MOST_CELLS = 10_000_000


def refuse(reason: str) -> NoReturn:
    sys.stdout.buffer.write(reason.encode(errors="replace"))
    sys.exit(3)


def text(cell: Any, source: Any) -> str:
    """Writes a cell's value so that nothing depends on a language. `source` is the same cell with its formula."""
    value = cell.value
    if value is None:
        # A program may save a formula without its result. A result of empty text has the type "str".
        return "#UNCALCULATED!" if source.data_type == "f" and cell.data_type != "str" else ""
    if isinstance(value, (str, bool)):
        # U+2028 is read as a line break, but is not counted as one, so that a line's number is its row's.
        return "\u2028".join(str(value).replace("_x000D_", "").splitlines())
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return str(datetime.timedelta(seconds=round(value.total_seconds())))
    if isinstance(value, datetime.datetime):
        return (value + datetime.timedelta(seconds=0.5)).isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, datetime.date):
        return value.isoformat()
    if cell.number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    # A format such as 00000 shows the leading zeros of a zip or a phone number.
    return f"{value:.15g}".zfill(len(cell.number_format) if not cell.number_format.strip("0") else 0)


def table(values: Any, formulas: Any) -> str:
    # Some programs state a sheet's size wrongly, and rows beyond it would be lost.
    values.reset_dimensions()
    formulas.reset_dimensions()
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    cells = 0
    for row, sources in zip(values.rows, formulas.rows, strict=True):
        cells += len(row) + 1
        if cells > MOST_CELLS or output.tell() > MOST_UNPACKED_MIB << 20:
            refuse(f"has over {MOST_CELLS} cells or {MOST_UNPACKED_MIB} MiB of text; split it")
        writer.writerow(map(text, row, sources))
    return output.getvalue()


def main(wanted: str) -> None:
    data = sys.stdin.buffer.read()
    if len(data) > MOST_PACKED_MIB << 20:
        refuse(f"is larger than {MOST_PACKED_MIB} MiB; split it, or save the sheet as CSV")
    # zipfile unpacks no more than the size that a part states.
    if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED_MIB << 20:
        refuse(f"unpacks to more than {MOST_UNPACKED_MIB} MiB; split it, or save the sheet as CSV")
    try:
        import openpyxl  # type: ignore
    except ImportError:
        sys.exit(4)
    values, formulas = (openpyxl.load_workbook(io.BytesIO(data), True, data_only=only) for only in (True, False))
    names = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
    if wanted and wanted not in values.sheetnames:
        refuse(f"has no sheet of that name; its sheets are {', '.join(names)}")
    found: dict[str, str] = {}
    for name in [wanted] if wanted else names:
        if (content := table(values[name], formulas[name])).strip(',"\n'):
            found[name] = content
        if len(found) > 1:
            refuse(f"has several sheets; choose one of {', '.join(names)} with --sheet NAME")
    sys.stdout.buffer.write("".join(found.values()).encode())


if __name__ == "__main__":
    for kind, most in [(resource.RLIMIT_AS, 2 << 30), (resource.RLIMIT_CPU, 300)]:
        hard = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))
    try:
        main(sys.argv[1])
    except Exception:  # A damaged workbook makes openpyxl raise nearly anything.
        sys.exit(1)
