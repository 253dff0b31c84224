import pytest

from bot.readers.files import decode
from rules.errors import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["They’re", "Zoë – “Ace”", "we’ll\nsee"])
def test_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_utf_16_with_no_mark_is_refused_and_not_misread():
    with pytest.raises(Refusal, match="in UTF-8"):
        decode("Orla 777777".encode("utf-16-le"))


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""
