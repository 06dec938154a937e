import csv
import io
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from pairing.formats.spreadsheet import standings_csv, standings_xlsx
from pairing.standings import build_by_id
from pairing.state import Player
from tests.pairing.standings.events import event

TABLE = build_by_id(event(4, "1>2 4U", "1=3", "1<2"), "points", ["buchholz", "OMW"])


def table_with(name):
    return build_by_id(replace(event(1), players=(Player(1, name),)))


def sheet_of(table):
    return load_workbook(io.BytesIO(standings_xlsx(table))).active


def test_the_csv_has_plain_decimals_and_the_headings_as_typed():
    assert standings_csv(TABLE, ["buchholz", "omw"]) == (
        "rank,number,name,points,wins,draws,losses,buchholz,omw\n"
        "1,1,P1,1.5,1,1,1,3,0.444444\n"
        "2,2,P2,1,1,0,1,4,0.444444\n"
        "3,4,P4,1,0,0,0,3,\n"
        "4,3,P3,0.5,0,1,0,2.5,0.444444\n"
    )


def test_a_selection_of_rows_keeps_its_ranks():
    assert standings_csv(TABLE, rows=[TABLE.row(4)]).splitlines() == [
        "rank,number,name,points,wins,draws,losses,BH,OMW",
        "3,4,P4,1,0,0,0,3,",
    ]


def test_the_workbook_holds_numbers_as_numbers():
    lines = list(sheet_of(TABLE).values)
    assert lines[0][-3:] == ("losses", "BH", "OMW")
    assert lines[1] == (1, 1, "P1", 1.5, 1, 1, 1, 3, pytest.approx(4 / 9))
    assert lines[3][-1] is None


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\t=1", "{=1+1}"])
def test_a_name_never_becomes_a_formula_in_the_workbook(name):
    cell = sheet_of(table_with(name))["C2"]
    assert (cell.value, cell.data_type) == (name, "s")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1"]),
        *((name, name) for name in ['Ng, "Al"', "Zoë\nO'Neil", "A\rB"]),
    ],
)
def test_a_name_stays_one_cell_of_text_in_the_csv(name, cell):
    _, line = csv.reader(io.StringIO(standings_csv(table_with(name)), newline=""))
    assert line[2] == cell
