"""Converting a file whose code page was not named."""

import pytest

from trfkit import InvalidInputError, loads
from trfkit.api.convert import convert

NAME = "Łęcki, Paweł"
DATA = f"001    1      {NAME:<33} 2000{'0.0':>32}    1\n".encode("cp1250")


def test_a_trf_keeps_the_bytes():
    assert NAME.encode("cp1250") in convert(loads(DATA), "trf26").data


def test_json_is_written_with_a_warning_or_strictly_not_at_all():
    written = convert(loads(DATA), "json")
    assert [finding.setting for finding in written.findings] == ["input_encoding"]
    assert loads(written.data).players == loads(DATA).players
    with pytest.raises(InvalidInputError):
        convert(loads(DATA), "json", strict=True)
    assert not convert(loads(DATA, encoding="cp1250"), "json", strict=True).findings
