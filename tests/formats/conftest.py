import io

import pytest
from openpyxl import Workbook

from exactgeom import read_points


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a file."""

    def read(content, name="data", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_points(path, **options)

    return read


@pytest.fixture(scope="session")
def workbook():
    """The bytes of a workbook with one sheet for each keyword."""

    def workbook(**sheets):
        book, stream = Workbook(), io.BytesIO()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(stream)
        return stream.getvalue()

    return workbook
