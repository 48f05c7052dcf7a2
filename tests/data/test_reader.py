"""Files as people save them read like the clean file, or fail with the cause."""

import io
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from monocube_viz.core.sample import Sample
from monocube_viz.data.reader import MAX_FILE_BYTES, read_sample, read_table

BITS = np.random.default_rng(0).integers(0, 2, (30, 3))
COUNTS = Sample.from_bits(BITS).counts.tolist()
ROWS = BITS.tolist()
PATTERNS = [[x & 1, x >> 1 & 1, x >> 2] for x in range(8)]


def text(rows, header="a,b,c", words=("0", "1"), separator=",", form="{row}"):
    lines = [
        form.format(row=separator.join(words[bit] for bit in row), i=i, age=20 + i * 7 % 31)
        for i, row in enumerate(rows, 1)
    ]
    return "\n".join([header, *lines] if header else lines) + "\n"


def counted(header, counts=COUNTS, form="{0},{1},{2},{count}"):
    lines = [form.format(*bits, count=count) for bits, count in zip(PATTERNS, counts, strict=True)]
    return "\n".join([header, *lines] if header else lines) + "\n"


def workbook(number_format=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"] if number_format else ():
            cell.number_format = number_format
    book.save(content := io.BytesIO())
    return content.getvalue()


def edited(book, name, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(book)) as before,
        zipfile.ZipFile(out := io.BytesIO(), "w") as after,
    ):
        for part in before.namelist():
            content = before.read(part).decode()
            after.writestr(part, content.replace(old, new) if part == name else content)
    return out.getvalue()


def read(source, *choices, **options):
    return read_sample(source.encode() if isinstance(source, str) else source, *choices, **options)


TRANSITIONAL = "schemas.openxmlformats.org/officeDocument/2006/relationships"
STRICT = "purl.oclc.org/ooxml/officeDocument/relationships"
CLEAN = text(ROWS)
STRINGS = ["".join(map(str, row)) for row in ROWS]
NAMED = {
    "clean": CLEAN,
    "yes and no": text(ROWS, words=("No", "YES")),
    "true and false": text(ROWS, words=("false", "True")),
    "letters": text(ROWS, words=("N", "y")),
    "German": text(ROWS, "a;b;c", ("nein", "ja"), ";"),
    "floats": text(ROWS, words=("0.0", "1.0")),
    "decimal commas": text(ROWS, "a;b;c", ("0,0", "1,0"), ";"),
    "one and two": text(ROWS, words=("1", "2")),
    "signs": text(ROWS, words=("-1", "1")),
    "other words": text(ROWS, words=("absent", "present")),
    "full stops": text(ROWS, words=("No.", "Yes")),
    "code fence": f"```\n{CLEAN}```\n",
    "plus and minus": text(ROWS, words=("-", "+")),
    "typeset signs": text(ROWS, words=("−1", "+1")),
    "ticks and dashes": text(ROWS, "id,a,b,c", ("-", "X"), form="{i},{row}"),
    "ticks": text(ROWS, "id,a,b,c", ("", "x"), form="{i},{row}"),
    "ones and blanks": text(ROWS, "id,a,b,c", ("", "1"), form="{i},{row}"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "savetxt": "# " + CLEAN.replace(",", " "),
    "numbered under #": text(ROWS, "# a b c", separator=" ", form="{i} {row}"),
    "padding": CLEAN.replace(",", " ,  "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "title": "Survey, spring term\n\n" + CLEAN,
    "details": "Version,1\nBy,the office\n" + text(ROWS, "id,a,b,c", form="{i},{row}"),
    "second header": text(ROWS, "a,b,c\nResponse,Response,Response"),
    "id, age and text": text(ROWS, "k,a,b,c,years,note", form='{i},{row},{age},"hi,\n{i}"'),
    "R row names": text(ROWS, '"a","b","c"', form='"{i}",{row}'),
    "totals": text(ROWS, "id,a,b,c", form="{i},{row}") + "Total,14,17,16\nSource: a survey\n",
    "counts": counted("a,b,c,count"),
    "counts by another name": counted("a,b,c,people"),
    "counts and totals": counted("a,b,c,n") + "Total,,,30\n",
    "xlsx": workbook(data=[["Title"], [], list("abc"), *ROWS]),
    "xlsx booleans": workbook(data=[list("abc"), *BITS.astype(bool).tolist()]),
    "xlsx with notes": workbook(notes=[["Read me first"]], data=[list("abc"), *ROWS]),
    "frame": pd.DataFrame(BITS.astype(float), columns=list("abc")),
    "value counts": pd.DataFrame(BITS, columns=list("abc")).value_counts(),
    "open file": io.StringIO(CLEAN),
}
UNNAMED = {
    "no header": text(ROWS, ""),
    "no header, words": text(ROWS, "", ("absent", "present")),
    "numbers as names": text(ROWS, "0,1,2"),
    "index and numbers": text(ROWS, ",0,1,2", form="{i},{row}"),
    "letters as names": text(ROWS, "x,y,n", ("n", "y")),
    "same names": text(ROWS, "q,q,q"),
    "bit strings": "\n".join(STRINGS),
    "bit strings, header": "\n".join(["My patterns", *STRINGS]),
    "bit strings, counts": counted("pattern,count", form="{0}{1}{2},{count}"),
    "counts under a group name": counted("Habits,,,Totals\na,b,c,count"),
    "bit strings, bare counts": counted("", form="{0}{1}{2} {count}"),
    "xlsx bit strings": workbook(data=[[string] for string in STRINGS]),
    "xlsx padded numbers": workbook("000", data=[[int(string)] for string in STRINGS]),
    "guarded bit strings": "\n".join(f'="{string}"' for string in STRINGS),
    "array": BITS,
    "booleans": BITS.astype(bool),
    "lists": ROWS,
    "list of strings": STRINGS,
    "memory view": memoryview(CLEAN.encode()),
}


@pytest.mark.parametrize("form", NAMED | UNNAMED)
def test_reads_like_the_clean_file(form):
    sample = read((NAMED | UNNAMED)[form])
    assert sample.counts.tolist() == COUNTS
    assert sample.report.incomplete_rows == 0
    assert len(set(sample.columns)) == 3
    assert form in UNNAMED or sample.columns == ("a", "b", "c")


REFUSED = {
    "the file is empty": "",
    "no rows": "\ufeff",
    "no rows of data": "a,b,c\n",
    "row 32 has the stray value 'maybe' in column 'b'": CLEAN + "1,maybe,0\n",
    "row 2 has the stray value '2' in column 'c'": text(ROWS, "a,b,c\n0,1,2"),
    "row 1 has the stray value 'l'": text(ROWS, "0,l,1"),
    "row 32 has the stray value '11'": CLEAN + "11,0,0\n",
    "row 32 has the stray value 'Not sure'": text(ROWS, words=("y", "y")) + "y,Not sure,y",
    "row 2 has the stray value 'Don't know'": text(ROWS, "a,b,c" + "\nDon't know" + ",Refused" * 2),
    "row 2 has the stray value 'Hm'": text(ROWS, "a,b,c\nHm,Hm,Hm"),
    "row 2 has the stray value 'Eh'": text(ROWS, "id,a,b,c\n0,Eh,Hm,Oh", form="{i},{row}"),
    "'x4' could be a count": counted(""),
    "'height' could be a count": counted("a,b,c,height", [31, 38, 35, 47, 26, 33, 29, 41]),
    "'count' could be": text(ROWS, "a,b,c,count", form="{row},{age}"),
    "row 3 is blank, and so could be someone": text(ROWS, words=("", "x")),
    "is JSON": '[{"a": 0, "b": 1}, {"a": 1, "b": 1}]',
    "is a web page": "<!DOCTYPE html>\n<table><tr><td>0,1",
    "Strict Open XML": edited(workbook(data=ROWS), "xl/workbook.xml", TRANSITIONAL, STRICT),
    "is not an xlsx": edited(workbook(data=ROWS), "xl/worksheets/sheet1.xml", "<v>1", "<v>one"),
    "row 32 has the stray value 'Mael'": text(ROWS, words=("Female", "Male")) + "Male,Mael,Male",
    "row 31 has the stray value '01x'": "\n".join([*STRINGS, "01x"]),
    "drops leading zeros": workbook(data=[[int(string)] for string in STRINGS]),
    "leading zeros and rounds": workbook(data=[[int("1" + s * 6)] for s in STRINGS]),
    "'p', 'q' could each be a count": counted("a,b,c,p,q", form="{0},{1},{2},{count},1{count}"),
    "'size' could be a count": "a,b,c,size\n0,0,1,31\n1,0,1,45\n0,1,1,28\n",
    "'word count' could be": text(ROWS, "a,b,c,word count", form="{row},{age}"),
    "'share' could be": counted("a,b,c,share", [count / 31 for count in COUNTS]),
    "row 9 has '1.234' in the count": counted("a,b,c,count", [*COUNTS[:7], "1.234"]),
    "row 9 has '-3' in the count": counted("a,b,c,people", [*COUNTS[:7], -3]),
    "row 9 has more cells": counted("a,b,c,count", [*COUNTS[:7], "1,234"]),
    "row 302 has more cells": text(ROWS * 10) + "1,1,1,1,1,1\n",
    "in row 32 is not closed": CLEAN + '1,"0,1\n1,1,1\n',
    "in row 2 is not closed": 'a,b,note\n0,1,"hm\n1,1,ok\n1,0,5"\n0,0,fine\n',
    "count column 'count' is empty": counted("a,b,c,count", [""] * 8),
    "row 32 has the stray value 'ye'.*1 later row": CLEAN + "ye,0,0\nnn,1,1\n",
    "'people' could be": "a,b,c,d,people\n0,0,1,1,2\n1,0,1,0,5\n0,1,1,1,3\n",
    "'x1' could be": "7,0,0,1\n12,1,0,1\n30,1,1,1\n",
    "'frequency' could be": text(ROWS, "a,b,frequency"),
    "25 columns are binary": np.eye(25, dtype=int),
    "30 columns are binary": "01" * 15 + "\n" + "10" * 15,
    "the limit is 2,000": "0," * 100_000,
    "no column is binary": "name,height\nAl,1.5\nBo,1.7\nCy,1.8\n",
    "no row is complete": "a,b\n0,\n1,\n,0\n,1\n",
    "sheets 'one', 'two' each": workbook(one=ROWS, two=ROWS),
    "damaged": workbook(data=ROWS)[:500],
    "old .xls": b"\xd0\xcf\x11\xe0" + bytes(100),
    "not a table": b"\x89PNG\r\n\x1a\n\0\0\0",
    "NUL character": CLEAN + "1,1,1\0\n",
    "cannot read a table from this int": 5,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusal_names_the_cause(message):
    with pytest.raises(ValueError, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize(
    ("content", "counts"),
    [
        ("0,1", [0, 0, 1, 0]),
        ("a,b\n1,1", [0, 0, 0, 1]),
        ("a,b\n1,0\n1,1\n1,1", [0, 1, 0, 2]),
        ("x,y\n0,1\n1,0", [0, 1, 1, 0]),
        ("sex\n" + "Female\n" * 30 + "Male\n" * 40, [30, 40]),
        ("old,a\n" * 30 + "young,b\n" * 40, [30, 0, 0, 40]),
        ("a\nyes\nno\nyes", [1, 2]),
        ("10\n11\n11", [0, 1, 0, 2]),
        ("a,count\n0,10\n1,11", [10, 11]),
        ("a,b,count\n0,0,1\n1,0,1\n1,1,1", [1, 1, 0, 1]),
        ("a,b,n\n0,0,1\n1,0,2\n0,1,3\n1,1,4", [1, 2, 3, 4]),
        ("a,b,people\n0,0,5\n1,0,9\n0,1,5\n1,1,9", [5, 9, 5, 9]),
        ('a,count\n0,"1,234"\n1,1 000 000', [1234, 10**6]),
        ("id,a,b\n1,0,1\n2,1,1", [0, 0, 1, 1]),
        ("a,b,age\n0,0,31\n1,0,45\n0,1,28\n1,1,50", [1, 1, 1, 1]),
        ("sex,a\nM,1\nF,0\nF,1\nF,1", [1, 0, 2, 1]),
        ("class,a,Freq\n1st,0,5\n2nd,0,6\n3rd,1,7\ncrew,1,1", [11, 8]),
    ],
)
def test_small_files(content, counts):
    assert read(content).counts.tolist() == counts


def test_report_lists_everything_left_out():
    content = "Title\n" + text(ROWS, "id,a,b,c\n,p,q,r", form="{i},{row}") + "31,NA,1,0\n32,1,,0\n"
    sample = read(content, ["B", "a"], ones={"a": 0})
    report = sample.report
    assert sample.columns == ("b: q", "a: p")
    assert (sample.counts == Sample.from_bits(np.c_[BITS[:, 1], 1 - BITS[:, 0]]).counts).all()
    assert list(report.left_out) == ["id", "c: r"]
    assert (report.complete_rows, report.first_incomplete) == (30, (34, 35))
    assert [(row.row, row.reason) for row in report.skipped_rows] == [
        (1, "a title"),
        (3, "a second header row"),
    ]
    assert str(report.coding["a: p"]) == "'1' = 0, '0' = 1"
    assert "2 incomplete rows" in repr(sample)


def test_table_lists_columns_that_the_default_reading_refuses():
    table = read_table((CLEAN + "1,maybe,0\n").encode())
    assert table.names("binary") == ["a", "b", "c"]
    assert table.sample(["a", "c"]).size == 31
    dropped = table.sample(drop_strays=True)
    assert dropped.counts.tolist() == COUNTS
    assert "row 32" in dropped.report.strays[0]


def test_choices():
    assert read(counted("a,b,c,count"), count=False).size == 8
    assert read(counted("a,b,c,count"), [2, 0], 3).columns == ("c", "a")
    assert read(UNNAMED["bit strings, counts"], "pattern").counts.tolist() == COUNTS
    assert read(workbook(one=ROWS, two=ROWS[:5]), sheet="two").size == 5
    for options, message in [
        ({"columns": ["d"]}, "no column 'd'; the columns are 'a', 'b', 'c'"),
        ({"columns": ["a", "A"]}, "chosen twice"),
        ({"columns": [0] * 25}, "25 columns are chosen"),
        ({"columns": []}, "at least 1"),
        ({"ones": {"a": "blue"}}, "no value 'blue'"),
        ({"sheet": "one"}, "only an xlsx"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(CLEAN, **options)


def test_windows_names_and_paths(tmp_path):
    (path := tmp_path / "données.CSV").write_bytes(text(ROWS, "café,b,<b>€").encode("cp1252"))
    assert read_sample(path).columns == read_sample(str(path)).columns == ("café", "b", "<b>€")
    with pytest.raises(ValueError, match="cannot open"):
        read_sample(tmp_path / "absent.csv")


def test_large_input_is_refused_before_it_is_read(tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with (
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        for _ in range(201):
            sheet.write(bytes(10**6))
    tracemalloc.start()
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read_sample(path)
    with pytest.raises(ValueError, match="unpacks to 201,000,000 bytes"):
        read_sample(packed.getvalue())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**7


@pytest.mark.parametrize("blank", ["\n", ",,\r\n"])
def test_blank_rows_take_no_memory_and_keep_the_rows_numbered(blank):
    content = f"{CLEAN}{blank * 1_000_000}1,,0\n".encode()
    tracemalloc.start()
    sample = read(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (sample.counts.tolist(), sample.report.first_incomplete) == (COUNTS, (1_000_032,))
    assert peak < 4 * len(content) + 10**7


def test_a_long_file_is_read_in_steps_and_whole():
    content = text(ROWS * 4000, "id,a,b,c", form="{i},{row}").encode()
    shares = list(read_table.steps(content))
    assert shares == sorted(shares)
    assert len(set(shares)) > 5
    assert read(content).counts.tolist() == [4000 * count for count in COUNTS]
