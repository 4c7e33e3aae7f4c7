"""The phone set of both acoustic models: ARPAbet without stress, which spells Japanese too."""

SILENCE = "SIL"
PHONES = (
    SILENCE,
    *("AA", "AE", "AH", "AO", "AW", "AY", "EH", "ER", "EY", "IH", "IY", "OW", "OY", "UH", "UW"),
    *("B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N", "NG", "P", "R", "S", "SH"),
    *("T", "TH", "V", "W", "Y", "Z", "ZH"),
)
VOWELS = slice(PHONES.index("AA"), PHONES.index("B"))
PHONE_INDEX = {phone: index for index, phone in enumerate(PHONES)}

type Pronunciation = tuple[int, ...]


def parse_phones(phones: str) -> Pronunciation:
    """Indices of space-separated phones. Stress digits are dropped."""
    return tuple(PHONE_INDEX[phone.rstrip("012")] for phone in phones.split())


def edit_distance(one: Pronunciation, other: Pronunciation) -> int:
    """How many phones must be added, dropped or replaced to turn one into the other."""
    row = list(range(len(other) + 1))
    for count, phone in enumerate(one, 1):
        last, row = row, [count]
        for at, other_phone in enumerate(other):
            row.append(min(last[at] + (phone != other_phone), last[at + 1] + 1, row[at] + 1))
    return row[-1]
