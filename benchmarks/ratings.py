"""Refreshing 1,000 entrants from a generated list of 2 million players, against a plain read of its lines.

Every figure is the CPU time of a whole process, start-up included. The files take 1.3 GB for a while.
"""

import random
import resource
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from measure import Targets, run

LISTED, ENTRANTS, REPEATS = 2_000_000, 1_000, 3
SWISSOPT = [sys.executable, "-m", "swissopt"]
PLAIN = "import sys\nfor line in open(sys.argv[1], encoding='utf-8'): pass"
_COLUMNS = {
    "ID Number": ("fideid", 15),
    "Name": ("name", 61),
    "Fed": ("country", 4),
    "Sex": ("sex", 4),
    "Tit": ("title", 5),
    "WTit": ("w_title", 5),
    "OTit": ("o_title", 15),
    "FOA": ("foa_title", 4),
    **{
        letter + heading: (prefix + element, width)
        for letter, prefix in (("S", ""), ("R", "rapid_"), ("B", "blitz_"))
        for heading, element, width in (("Rtng", "rating", 6), ("Gm", "games", 4), ("K", "k", 3))
    },
    "B-day": ("birthday", 6),
    "Flag": ("flag", 4),
}
_TXT = "".join(f"%-{width}s" for _, width in _COLUMNS.values()) + "\r\n"
_XML = "<player>\n" + "".join(f"<{name}>%s</{name}>\n" for name, _ in _COLUMNS.values()) + "</player>\n"
_SYLLABLES = [consonant + vowel for consonant in "bdgklmnprstvz" for vowel in "aeiou"]


def write_lists(txt: Path, xml: Path) -> list[tuple[int, str]]:
    """Write the same players in both layouts, and return the id and name of those who enter."""
    dice, entrants = random.Random(0), []
    words = ["".join(dice.choices(_SYLLABLES, k=dice.randint(2, 5))).title() for _ in range(50_000)]
    with txt.open("w", newline="") as lines, xml.open("w") as elements:
        lines.write(_TXT % tuple(_COLUMNS))
        elements.write("<playerslist>\n")
        for place in range(LISTED):
            number, name = 100_000 + 7 * place, ", ".join(dice.choices(words, k=2))
            ratings = (1400 + place % 1201, 0, 20) * 3
            row = (number, name, "GRE", "F", "", "", "", "", *ratings, 1950 + place % 67, "")
            lines.write(_TXT % row)
            elements.write(_XML % row)
            if place % (LISTED // ENTRANTS) == 0:
                entrants.append((number, name))
        elements.write("</playerslist>\n")
    return entrants


def event(folder: Path, entrants: list[tuple[int, str]], without_id: int) -> Path:
    rows = (
        f'"{name}",{number if place >= without_id else ""}\n' for place, (number, name) in enumerate(entrants)
    )
    entries = folder.with_suffix(".csv")
    entries.write_text("name,fide_id\n" + "".join(rows))
    run([*SWISSOPT, "init", folder, "--players", entries, "--rounds", "9"])
    return folder


def cpu(command: list[str | Path]) -> tuple[float, float, str]:
    """Return the CPU seconds, the peak megabytes and the output of a command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    process = run(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), process.megabytes, process.output


def refresh(folder: Path, file: Path) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "event"))
        seconds, megabytes, output = cpu([*SWISSOPT, "ratings", copy, "--list", file, "--yes"])
    if f"{ENTRANTS} of {ENTRANTS}" not in output or "Saved" not in output:
        sys.exit(f"Not every entrant was refreshed from {file.name}.")
    return seconds, megabytes


def compare(folder: Path, file: Path, unpacked: Path, repeats: int) -> tuple[float, float]:
    """Return how many plain reads a refresh takes, each at its quickest, and its peak memory."""
    runs = [(cpu([sys.executable, "-c", PLAIN, unpacked])[0], *refresh(folder, file)) for _ in range(repeats)]
    plain, seconds, megabytes = zip(*runs, strict=True)
    ratio = min(seconds) / min(plain)
    print(f"{file.name}, {folder.name}: {min(seconds):.2f} s against {min(plain):.2f} s, ", end="")
    print(f"{ratio:.1f} times, {max(megabytes):.0f} MB", flush=True)
    return ratio, max(megabytes)


def main() -> int:
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        txt, xml, packed = (Path(scratch, f"list.{kind}") for kind in ("txt", "xml", "zip"))
        entrants = write_lists(txt, xml)
        by_id = event(Path(scratch, "all-by-id"), entrants, 0)
        for folder in (by_id, event(Path(scratch, "100-by-name"), entrants, 100)):
            ratio, megabytes = compare(folder, txt, txt, REPEATS)
            targets.at_most(f"TXT, {folder.name}: times a plain read", ratio, 5)
            targets.at_most(f"TXT, {folder.name}: MB", megabytes, 200)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(txt, txt.name)
        compare(by_id, packed, txt, 1)
        compare(by_id, xml, xml, 1)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
