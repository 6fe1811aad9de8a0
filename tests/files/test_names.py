"""Class names from a text file or a data.yaml."""

import pytest

from nms_core.errors import InputError
from nms_core.io.files import File
from nms_core.io.names import read_names
from nms_core.io.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("names", [("狗",), ("行人", "汽车", "自行车"), ("cat", "安全帽")])
def test_chinese_names_however_they_were_saved(names, encoding):
    assert read_names(File("names.txt", "\r\n".join(names).encode(encoding))) == names


@pytest.mark.parametrize(
    "text",
    [
        "nc: 3\nnames: [no, 007, 狗]",
        "names:\n  2: 狗\n  0: no\n  1: 007\n",
        "- no\n- 007\n- 狗",
        "names: [no, 007, 狗]\ndownload: |\n  raise SystemExit\n",
    ],
)
def test_yaml_names_stay_text(text):
    assert read_names(File("data.YAML", text.encode())) == ("no", "007", "狗")


def test_yaml_runs_nothing(tmp_path):
    text = f"names: [cat]\ndownload: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']"
    assert read_names(File("data.yaml", text.encode())) == ("cat",)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is not UTF-8 text"),
        (b"nc: 2\nnames: [cat, dog", "is not valid YAML at line 2"),
        (b"[" * 5000, "is not valid YAML"),
        (b"nc: 2", "does not name every class"),
        (b"names: coco.names", "does not name every class"),
        (b"names: {1: cat, 2: dog}", "does not name every class"),
        (b"names: [[cat], dog]", "does not name every class"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=f"data.yaml {cause}"):
        read_names(File("data.yaml", data))


def test_accents_in_utf_8_are_not_taken_for_chinese():
    rows = "a.jpg,100.5,50.25,300.5,200.75,0.91,0,Goë Bôté-Raçfâfö\n" * 2
    text = f"image,xmin,ymin,xmax,ymax,confidence,class,name\n{rows}"
    assert read_text(File("boxes.csv", text.encode())) == text
