import pytest

from guidepost.hosting import datadir


def test_a_new_directory_is_marked_with_its_format_and_opens_again(tmp_path):
    for _ in range(2):
        datadir.prepare(tmp_path / "data")
    assert {file.name: file.read_text() for file in (tmp_path / "data").iterdir()} == {"format": "1\n"}


@pytest.mark.parametrize(
    ("mark", "cause"), [(b"2\r\n", "newer Guidepost: it has format 2"), (b"\xffone", "should hold a number")]
)
def test_one_of_another_format_is_refused_untouched(tmp_path, mark, cause):
    (tmp_path / "format").write_bytes(mark)
    with pytest.raises(SystemExit, match=cause):
        datadir.prepare(tmp_path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [mark]
