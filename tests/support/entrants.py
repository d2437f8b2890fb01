"""A small folder with two sections and a phone number for each player."""

NAMES = ["Ann Lee", "Bob <b>Ray</b>", "Cy Young", "Δήμητρα Παππά", "Ed Lee", "Flo Kim", "Gus Orr", "Hal Poe"]


def two_sections(path, settings="rounds = 3\n"):
    rows = (f"{n},{name},{2000 - 50 * n},Rooks,{'AB'[n > 4]},555-010{n}\n" for n, name in enumerate(NAMES, 1))
    path.mkdir()
    (path / "players.csv").write_text("id,name,rating,club,section,phone\n" + "".join(rows), encoding="utf-8")
    (path / "tournament.toml").write_text(settings, encoding="utf-8")
    return path
