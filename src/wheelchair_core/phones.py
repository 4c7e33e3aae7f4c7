"""The phone set of both acoustic models: ARPAbet without stress, which spells Japanese too."""

SILENCE = "SIL"
PHONES = (
    SILENCE,
    *("AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW"),
    *("B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N", "NG", "P", "R", "S", "SH"),
    *("T", "TH", "V", "W", "Y", "Z", "ZH"),
)
PHONE_INDEX = {phone: index for index, phone in enumerate(PHONES)}

Spelling = tuple[int, ...]


def spell(phones: str) -> Spelling:
    """Indices of space-separated phones. Stress digits are dropped."""
    return tuple(PHONE_INDEX[phone.rstrip("012")] for phone in phones.split())
