import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrap.documents.tables import read_rows
from bootstrap.errors import AnchorlineError

cells = st.text('ab é€"\n', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(
    st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_a_table_reads_the_same_however_it_was_saved(rows, separator, encoding, newline):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows(rows)
    assert read_rows(text.getvalue().encode(encoding)) == rows


@pytest.mark.parametrize(
    "data",
    [b"sep=;\nParis, Texas;1844\n", b' "Paris, Texas" , 1844 ,,\r,,\r\r', b"Paris, Texas\t1844"],
)
def test_a_comma_inside_a_cell(data):
    assert read_rows(data) == [["Paris, Texas", "1844"]]


@pytest.mark.parametrize(("data", "cause"), [(b'a,b\n"c,d\ne,f', "line 2"), (b"PK\3\4\0\0", "CSV")])
def test_a_broken_table_names_the_cause(data, cause):
    with pytest.raises(AnchorlineError, match=cause):
        read_rows(data)
