# What Windows editors and spreadsheets write. Left to choose among all encodings, the detector
# misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]


def to_text(data: bytes) -> str | None:
    """The text of a file that a person saved, or None if it is not text."""
    from charset_normalizer import from_bytes  # 3 MB that most runs never need

    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return None if best is None else str(best)
