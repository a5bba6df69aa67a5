import pytest

from poker_advisor.atomic import replacing, write_atomically


def test_the_old_file_stands_until_the_new_one_is_whole(tmp_path):
    write_atomically(path := tmp_path / "new folder" / "file", b"old")
    with replacing(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"new", [path])


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    write_atomically(path := tmp_path / "file", b"old")
    with pytest.raises(TypeError), replacing(path) as file:
        file.writelines([b"half", None])
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])
