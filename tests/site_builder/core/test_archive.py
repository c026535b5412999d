import io
import zipfile

from site_builder.core import archive

FILES = {"b/é λ.txt": b"text " * 500, "a.bin": bytes(range(256)), "empty": b""}


def test_the_standard_reader_gets_every_file_back():
    with zipfile.ZipFile(io.BytesIO(archive.pack(FILES))) as packed:
        assert packed.testzip() is None
        assert {name: packed.read(name) for name in packed.namelist()} == FILES


def test_the_order_of_the_files_makes_no_difference():
    assert archive.pack(dict(reversed(FILES.items()))) == archive.pack(FILES)


def test_files_can_be_added_to_an_archive():
    added = archive.pack({"new": b"1"}, onto=archive.pack(FILES))
    assert archive.unpack(io.BytesIO(added)) == FILES | {"new": b"1"}
