"""Text files, as editors save them."""

from bs4 import UnicodeDammit

from rules.errors import Refusal


def decode(data: bytes) -> str:
    """The file's text, with Unix line ends. An unmarked file is UTF-8 or Windows-1252."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if text.lstrip().startswith("{\\rtf"):
        raise Refusal("That file is rich text (RTF). Save it as plain text.")
    if text.startswith("%PDF"):
        raise Refusal("That file is a PDF. Copy its text, and paste that.")
    if "\x00" in text or text.startswith("PK\x03\x04"):
        raise Refusal("That file is not text. Save it as plain text, in UTF-8.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
