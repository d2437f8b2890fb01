"""A correction that changes who advanced in a knockout is never silent."""


def test_result_and_check_report_a_bracket_that_a_correction_overtook(run, tmp_path):
    entries, folder = tmp_path / "entries.csv", str(tmp_path / "cup")
    entries.write_text("name,rating\nAda,2000\nBen,1900\nCy,1800\nDi,1700\n")
    run("init", folder, "--players", str(entries), "--rules", "knockout")
    run("solve-round", folder)
    for board in "12":
        run("result", folder, board, "1-0")
    run("solve-round", folder)
    assert "unpair" not in run("check", folder).output

    assert "Round 2" in run("result", folder, "1", "0-1", "--round", "1").stderr
    assert "unpair" in run("check", folder).output
