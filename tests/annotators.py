"""Simulated annotators, who work on the real files."""

import csv
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest


def read_sheet(path):
    """The rows of a sheet, as dictionaries."""
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as stream:
            return list(csv.DictReader(stream))
    return [row for sheet in openpyxl.load_workbook(path) for row in rows_of(sheet)]


def rows_of(worksheet):
    header, *rows = worksheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def write_csv(path, rows, **dialect):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def sheets_in(folder):
    return sorted(path for path in Path(folder).iterdir() if path.suffix in (".csv", ".xlsx"))


def fill(folder, judge):
    """Fill a folder's sheets in place. `judge(row)` gives a label, or a dictionary of cells."""

    def cells(row):
        answer = judge(row)
        return answer if isinstance(answer, dict) else {"label": answer}

    for path in sheets_in(folder):
        if path.suffix == ".csv":
            write_csv(path, [row | cells(row) for row in read_sheet(path)])
            continue
        book = openpyxl.load_workbook(path)
        for sheet in book:
            for number, row in enumerate(rows_of(sheet), 2):
                for column, value in cells(row).items():
                    sheet.cell(number, list(row).index(column) + 1).value = value
        book.save(path)


def libreoffice(paths, target, folder, *options):
    """Open files in LibreOffice and save them into a folder, in the format `target`."""
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={Path('libreoffice-profile').absolute().as_uri()}"
    command = [program, profile, "--headless", *options, "--convert-to", target, "--outdir", folder, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return sheets_in(folder)


def key(row):
    return row["relation"], row["base"], row["collocate"]


def verdicts(warehouse):
    return {key(row): row["verdict"] for row in warehouse.sql("from verdicts")}
