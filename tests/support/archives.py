"""Zip files, of which a workbook is one."""

from io import BytesIO
from zipfile import ZipFile

from xlsxwriter import Workbook


def workbook(*sheets, first_column=0):
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "dd/mm/yy"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, first_column, row)
    return file.getvalue()


def files_in(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def unzipped(data):
    """All that it holds, run together. Any other file stays as it is."""
    return b"".join(files_in(data).values()) if data.startswith(b"PK") else data
