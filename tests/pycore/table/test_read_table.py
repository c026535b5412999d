"""Files as people save them read like the clean one, or get a message with the cause."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pycore

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)

CLEAN = "city,area,price\nPune,54.5,125000\nAgra,,98000\nPune,1200.25,-1450\nAgra,48.75,870\n"
VALUES = {
    "city": ["Pune", "Agra", "Pune", "Agra"],
    "area": [54.5, None, 1200.25, 48.75],
    "price": [125000.0, 98000.0, -1450.0, 870.0],
}
HEADER, *ROWS = CLEAN.splitlines()
BODY = "\n".join(ROWS) + "\n"
GERMAN = "city;area;price\nPune;54,5;125.000\nAgra;;98.000\nPune;1.200,25;-1.450\nAgra;48,75;870\n"


def values(text, **options):
    table = pycore.read_table(text, **options)
    return {name: table.column(name) for name in table.names}


def column(*cells):
    return pycore.read_table("k\tx\n" + "".join(f"a\t{cell}\n" for cell in cells))["x"]


SAME = {
    "clean": CLEAN,
    "byte order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "end-of-file mark": CLEAN + "\x1a",
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "Markdown": "".join(f"| {x.replace(',', ' | ')} |\n" for x in [HEADER, "---,---,--:", *ROWS]),
    "spaces": CLEAN.replace(",,", ",NA,").replace(",", "   "),
    "padding": CLEAN.replace(",", " , "),
    "German": GERMAN,
    "sep line": "sep=;\n" + GERMAN,
    "title": "Prices, by city, 2024\n" + CLEAN,
    "padded title": "Prices,,\n,,\n" + CLEAN,
    "title with commas over semicolons": "Prices, by city\nin rupees, net\n" + GERMAN,
    "preamble": "Source,Census\nYear,2024\n\n" + CLEAN,
    "preamble of colons": "Year:,2024,\nPage:,1,\n" + CLEAN,
    "comments": f"# made by a tool, v2, today\n{HEADER}\n# checked\n{BODY}",
    "header as a comment": "# " + CLEAN,
    "grouped header": ",Size,Money\n" + CLEAN,
    "units": f"{HEADER}\n,m²,₹\n{BODY}",
    "no units": f"{HEADER}\n-,-,-\n{BODY}",
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on rows only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "trailing separator on the header only": f"{HEADER},\n{BODY}",
    "empty first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "repeated header": "\n".join([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "totals": CLEAN + "Total,1303.5,222420\n",
    "totals without a label": CLEAN + ",1303.5,222420\n",
    "totals and notes": CLEAN + "Average:,434.5,\nSUM,,1\n\nSource: a survey, 2024\n",
    "quotes": CLEAN.replace("Pune", '"Pune"').replace("125000", '"125,000"'),
    "letter case and spaces": CLEAN.replace("Pune,1200", " PUNE\u00a0,1200"),
    **{
        f"missing as {x}": CLEAN.replace(",,", f",{x},") for x in ["NA", "n/a", "#DIV/0!", "-", "."]
    },
}


@pytest.mark.parametrize("variant", SAME)
def test_a_variant_reads_like_the_clean_file(variant):
    assert values(SAME[variant]) == VALUES


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(x, 1234567.5) for x in ["1,234,567.5", "1.234.567,5", "1 234 567,5", "1’234’567.5"]],
        ("12,34,567.5", 1234567.5),
        ("1\u202f234,5", 1234.5),
        *[(x, -12.5) for x in ["−12.5", "(12.5)", "-$12.5", "$-12.5", "($12.50)", "12,5-"]],
        *[(x, 12.5) for x in ["€ 12,5", "12.5 EUR", "Rs. 12.5", "'12.5", "１２．５", "1,25E+01"]],
        ("12.3 %", 0.123),
        (".5", 0.5),
    ],
)
def test_spellings_of_a_number(cell, value):
    assert column(cell, "0").values == [value, 0.0]


@pytest.mark.parametrize("cell", ["1_000", "1,23,4", "12 kg", "1 2", "--5", "1e999", "<5", "1-2"])
def test_a_cell_that_is_not_quite_a_number_is_pointed_out(cell):
    read = column("1", "2", cell, "4")
    assert (read.kind, read.values[2]) == ("text", cell)
    assert read.doubt == f"line 4 has {cell!r}, not a number"


@pytest.mark.parametrize("cells", [("$5", "€6"), ("5%", "15"), ("1.5", "2,5", "1.234")])
def test_numbers_on_different_scales_are_not_mixed(cells):
    assert column(*cells).kind == "text"
    assert "line 2 has" in column(*cells).doubt


@pytest.mark.parametrize(
    "cell",
    [
        *["2024-01-31", "31/01/2024", "1/31/24", "31.01.2024", "31-Jan-24", "January 31st, 2024"],
        *["2024-01-31T09:30:00+05:30", "1/31/2024 9:30 PM", "Wed, 31 Jan 2024", "2024-01", "09:30"],
        *["31. März 2024", "2024年1月31日", "2024 Q1"],
    ],
)
def test_spellings_of_a_date(cell):
    read = column(cell, "-")
    assert (read.kind, read.values) == ("date", [cell, None])


def test_words_that_only_look_like_something_else_stay_words():
    assert column("None", "Mild", "NA").values == ["None", "Mild", None]
    assert column("AA", "Aa", "aa").values == ["AA", "Aa", "aa"]
    assert column("01234", "90210").values == ["01234", "90210"]
    assert column("May", "June").kind == "text"
    assert len(pycore.read_table("grade,x\nAverage,1\nGood,2\nAverage,3\n")) == 3
    assert values("colour,x\n#ff0000,1\n#00ff00,2\n")["x"] == [1, 2]
    assert values("name,x,y\nAl,1,2\nBo,3,4\nCy,,\n")["name"] == ["Al", "Bo", "Cy"]


@pytest.mark.parametrize("cell", ["1.234", "1,234"])
def test_an_ambiguous_number_is_settled_by_the_file_or_the_caller_and_never_guessed(cell):
    as_point, as_comma = (1.234, 1234) if "." in cell else (1234, 1.234)
    text = f"a;b\n7;5\n{cell};6\n"
    with pytest.raises(pycore.AmbiguousNumber, match=f"Line 3 has '{cell}' in column 'a'"):
        pycore.read_table(text)
    assert values(text, decimal=".")["a"] == values(text + "7;0.5")["a"][:2] == [7, as_point]
    assert values(text, decimal=",")["a"] == values(text + "7;0,5")["a"][:2] == [7, as_comma]
    assert values(f'a,b\n"{cell}",6\n')["a"] == [as_point]
    with pytest.raises(pycore.AmbiguousNumber):
        pycore.read_table(f"a;b;c\n{cell};0.5;0,5\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,x,,x\n1,2,3,4", {"x": [1], "x (2)": [2], "Column 3": [3], "x (3)": [4]}),
        ("x,x,x (2)\n1,2,3", {"x": [1], "x (3)": [2], "x (2)": [3]}),
        ("5,2.5\n3,4", {"Column 1": [5, 3], "Column 2": [2.5, 4]}),
        ("a,2.5\nb,4", {"Column 1": ["a", "b"], "Column 2": [2.5, 4]}),
        ('"","x"\n"1",5\n"2",6', {"Column 1": [1, 2], "x": [5, 6]}),
        ('"x" "y"\n"a" 5 1\n"b" 6 2', {"Row name": ["a", "b"], "x": [5, 6], "y": [1, 2]}),
        ("land,2020,2021\nA,5,6\nB,8,7", {"land": ["A", "B"], "2020": [5, 8], "2021": [6, 7]}),
        ("land,2021\nA,5\nB,8", {"land": ["A", "B"], "2021": [5, 8]}),
        ("k,y\nA,soon\nB,3\nC,5", {"k": ["A", "B", "C"], "y": ["soon", "3", "5"]}),
        ("Sales, net\nk,y\nB,3\nC,5", {"k": ["B", "C"], "y": [3, 5]}),
        ("0,1,2\n.5,3,1", {"0": [0.5], "1": [3], "2": [1]}),
        ("#,x\n1,5\n2,6", {"#": [1, 2], "x": [5, 6]}),
        ("x\n1,5\n2,5", {"x": [1.5, 2.5]}),
        ("a,b\nx,y\nz,w", {"a": ["x", "z"], "b": ["y", "w"]}),
        ("a,b\n,\n1,\n2,3", {"a": [1, 2], "b": [None, 3]}),
        ('"Price,\n€";m, net\n1,5;2,5', {"Price, €": [1.5], "m, net": [2.5]}),
    ],
)
def test_headers(text, expected):
    assert values(text) == expected


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("trimmed_from", [0, 16])
def test_empty_cells_left_off_the_ends_of_rows_are_missing(separator, trimmed_from):
    rows = [f"k{i % 3},{i}.5,{i if i % 4 else ''},{'' if i % 10 != 1 else 'ok'}" for i in range(30)]
    trimmed = [*rows[:trimmed_from], *(row.rstrip(",") for row in rows[trimmed_from:])]
    whole, short = ("\n".join(["a,b,c,d", *x]).replace(",", separator) for x in (rows, trimmed))
    assert values(short) == values(whole)
    assert f"the first on line {trimmed_from + 2}," in pycore.read_table(short).notes[0]


def test_every_line_is_accounted_for():
    table = pycore.read_table('Title\n\na,b\n"two\nlines",1\n# aside\nz,2\nTotal,3\n')
    assert (table.header_line, table.lines) == (3, [4, 7])
    assert [(item.line, item.reason) for item in table.skipped] == [
        (1, "above the table"),
        (6, "a comment"),
        (8, "totals"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n,,\n", "empty"),
        ("a,b\n", "no rows of data below line 1"),
        (b"a,b\n1,2", "not bytes"),
        ("PK\x03\x04\x14\x00", r"Excel workbook \(.xlsx\)"),
        (bytes.fromhex("d0cf11e0a1b11ae1").decode("cp1252"), r"old Excel workbook"),
        ('[\n  {"a": 1, "b": 2}\n]', "JSON"),
        ('{"a": 1}\n{"a": 2}', "JSON"),
        ('"a,b,c"\n"1,2,3"\n', "each row is one cell"),
        ("<!DOCTYPE html><table>", "web page"),
        ("a,b\n1,\x002\n", "Line 2 holds a control character"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells, but the header on line 1 has 2"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 cells"),
        ("a,b, net,c\n1,2,3\n4,5,6\n", "Line 2 has 3 cells"),
        ("a,b,c\n1,2,x\n4,y\n5,z\n6,7,x\n8,9,y\n2,3,z\n", "Line 3 has 2 cells"),
        ("a,b\nx,1\ny;2\nz;3\nx,4\n", "Line 3 has 1 cell"),
        ("a b c\n1 2 3\n4   5\n  6 7\n8 9 1\n", "Line 3 has 2 cells"),
        ("a,b\n7,1,5\n3,2,5\n", "Line 2 has 3 cells"),
        ("a,b,\n1,2,\n3,4,5,\n", "Line 3 has 4 cells"),
        ('a,b\n1,"x\n2,y\n3,z\n', "Line 2 opens a quotation mark"),
        ('a,b\n1,"x\n2,y\n3,"z"\n4,w\n', "Line 2 opens a quotation mark"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, message):
    with pytest.raises(pycore.InputError, match=message):
        pycore.read_table(text)


def test_limits(monkeypatch):
    monkeypatch.setattr("pycore.table.screening.MOST_CELLS", 60_000)
    assert len(pycore.read_table("Title\na,b\n" + "1,2\n" * 30_000)) == 30_000
    assert len(pycore.read_table(("1," * 5999 + "2\n") * 10).names) == 6000
    for text, limit in [
        ("a,b\n" + "1,2\n" * 30_001, "60,000. With 2 columns, that allows 30,000 rows"),
        ("a," * 60_000 + "a\n", "60,001 columns"),
        ("1" * (100 * 2**20 + 1), "100 MB"),
    ]:
        with pytest.raises(pycore.InputError, match=limit):
            pycore.read_table(text)


def test_a_table_far_past_the_limit_is_refused_long_before_its_end():
    work, done = pycore.read_table_steps("a,b\n" + "1,2\n" * 6_000_000), []
    with pytest.raises(pycore.InputError, match="250,000"):
        done.extend(work)
    assert max(done) < 0.05


hundredths = st.none() | st.integers(-(10**9), 10**9).map(lambda k: k / 100)
words = st.none() | st.sampled_from(["red", "a;b", "x, y", 'say "hi"', "p|q", "Ünï", "=1+1"])
names = st.text('abé ,;"%', max_size=6).map(lambda text: " ".join(f"n{text}".split()))


@seeded
@given(
    rows=st.lists(st.tuples(hundredths, words, hundredths), max_size=12),
    header=st.lists(names, min_size=3, max_size=3, unique=True),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), ("\u00a0", ",")]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    gap=st.sampled_from(["", "NA", "#N/A"]),
    opening=st.sampled_from(["", "\ufeff", "A title\n", "# note, here\n\n"]),
    trailing=st.integers(0, 2),
)
def test_a_table_survives_any_dialect(
    rows, header, separator, marks, quoting, ending, gap, opening, trailing
):
    rows = [(1.5, "red", 2.5), *(row for row in rows if row != (None,) * 3)]

    def written(cell):
        if isinstance(cell, float):
            return f"{cell:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})
        return cell or gap

    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows([*map(written, row), *[""] * trailing] for row in [header, *rows])
    columns = map(list, zip(*rows, strict=True))
    assert values(opening + file.getvalue()) == dict(zip(header, columns, strict=True))


@seeded
@given(st.text('12.,;"\t \n#a-%', max_size=40))
def test_any_text_gives_a_whole_table_or_a_message(text):
    try:
        table = pycore.read_table(text)
    except pycore.InputError as error:
        assert str(error).endswith(".")
    else:
        assert {len(table.column(name)) for name in table.names} == {len(table)}
