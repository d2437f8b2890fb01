"""Small rating lists in FIDE's layouts, with invented players."""

import zipfile
from xml.sax.saxutils import escape

_PERSON = [("ID Number", "fideid", 15), ("Name", "name", 61), ("Fed", "country", 4), ("Sex", "sex", 4)]
_TITLES = [("Tit", "title", 5), ("WTit", "w_title", 5), ("OTit", "o_title", 15), ("FOA", "foa_title", 4)]
_END = [("B-day", "birthday", 6), ("Flag", "flag", 4)]


def _rating(headings, prefix=""):
    return list(zip(headings.split(), [prefix + n for n in ("rating", "games", "k")], (6, 4, 3), strict=True))


_THREE = _rating("SRtng SGm SK") + _rating("RRtng RGm Rk", "rapid_") + _rating("BRtng BGm BK", "blitz_")
COMBINED = _PERSON + _TITLES + _THREE + _END
LEGACY = _PERSON + _TITLES[:-1] + _THREE + _END
SINGLE = _PERSON + _TITLES + _rating("OCT26 Gms K") + _END


def person(fideid, name, rating="", **more):
    return {"fideid": fideid, "name": name, "country": "GRE", "sex": "F", "rating": rating, "k": 20} | more


def as_txt(people, layout=COMBINED):
    rows = [{field: heading for heading, field, _ in layout}, *people]
    lines = ("".join(str(row.get(field, "")).ljust(width) for _, field, width in layout) for row in rows)
    return "".join(f"{line}\r\n" for line in lines).encode()


def as_xml(people, layout=COMBINED):
    players = ("".join(f"<{f}>{escape(str(p.get(f, '')))}</{f}>\n" for _, f, _ in layout) for p in people)
    return (
        "<playerslist>\n" + "".join(f"<player>\n{p}</player>\n" for p in players) + "</playerslist>"
    ).encode()


def written(path, data):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("list", data)
    else:
        path.write_bytes(data)
    return path
