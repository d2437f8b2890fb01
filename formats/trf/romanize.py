"""Spell names in ASCII, the only encoding in which every program counts columns alike."""

import re
import unicodedata

# Greek follows ELOT 743, as passports do; Cyrillic follows the usual English spelling.
_GREEK = "αa βv γg δd εe ζz ηi θth ιi κk λl μm νn ξx οo πp ρr σs ςs τt υy φf χch ψps ωo"
_CYRILLIC = (
    "аa бb вv гg дd еe жzh зz иi кk лl мm нn оo пp рr сs тt уu фf хkh цts чch шsh щshch ъ ыy ь эe юyu яya "
    "єye іi ґg ђdj јj љlj њnj ћc џdz ѕdz"
)
_LATIN = 'ßss æae œoe øo đd ðd þth łl ıi ħh əa ’\' ‘\' –- —- “" ”" «" »"'
_LETTERS = {word[0]: word[1:] for word in f"{_GREEK} {_CYRILLIC} {_LATIN}".split()}
_DIGRAPHS = (
    ("ου(?!\u0308)", "ou"),
    ("(?<=[αεη])υ(?=[θκξπσςτφχψ]|$)", "f"),
    ("(?<=[αεη])υ(?!\u0308)", "v"),
    ("γ(?=[γξχ])", "n"),
    ("^μπ|μπ$", "b"),
)
_WORD = re.compile(r"[\w\u0300-\u036f]+|.")


def romanize(text: str) -> str:
    """Return text in ASCII, with "?" for each letter of a script other than Latin, Greek or Cyrillic."""
    if text.isascii():
        return text
    return _WORD.sub(lambda match: _word(match[0]), unicodedata.normalize("NFKD", text))


def _word(word: str) -> str:
    # The diaeresis stays for now, because it keeps two Greek vowels from being read as one.
    bare = "".join(c for c in word if c == "\u0308" or not unicodedata.combining(c))
    if (latin := bare.replace("\u0308", "")).isascii():
        return latin
    spelled = bare.lower()
    for pattern, letters in _DIGRAPHS:
        spelled = re.sub(pattern, letters, spelled)
    spelled = "".join(c if c.isascii() else _LETTERS.get(c, "?") for c in spelled.replace("\u0308", ""))
    if len(bare) > 1 and bare.isupper():
        return spelled.upper()
    return spelled.capitalize() if bare[0].isupper() else spelled
