"""A folder's files after LibreOffice has really opened and saved them."""

import shutil
import subprocess

import pytest
from support.spreadsheets import loaded, played_event, tables_of

SOFFICE = shutil.which("soffice")
pytestmark = pytest.mark.skipif(not SOFFICE, reason="LibreOffice's soffice is not installed")

# The separator of lists, and Windows' number for the language, by which the CSV filter reads values.
LOCALES = {"en-US": (",", 1033), "el-GR": (";", 1032), "de-DE": (";", 1031)}
# The profile's locale decides how numbers, dates and times are written.
SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{}</value></prop></item>
</oor:items>"""


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    """One profile serves every locale, since making it takes most of the time."""
    path = tmp_path_factory.mktemp("profile")
    (path / "user").mkdir()
    return path


def save_in_libreoffice(files, locale, profile, work):
    """Open and save all the files in one process, with its detection of dates and times switched on."""
    separator, language = LOCALES[locale]
    work.mkdir()
    (profile / "user/registrymodifications.xcu").write_text(SETTINGS.format(locale))
    opened = [shutil.copy(file, work / f"{number}.csv") for number, file in enumerate(files)]
    options = f"{ord(separator)},34,76,1,,{language},false,true"
    subprocess.run(
        [
            *(SOFFICE, f"-env:UserInstallation={profile.as_uri()}", "--headless"),
            *(f"--infilter=CSV:{options}", "--convert-to", f"csv:Text - txt - csv (StarCalc):{options},true"),
            *("--outdir", work / "saved", *opened),
        ],
        check=True,
        capture_output=True,
        timeout=120,
    )
    for number, file in enumerate(files):
        shutil.copy(work / f"saved/{number}.csv", file)


@pytest.mark.parametrize("locale", LOCALES)
def test_a_folder_with_either_separator_reads_as_before(run, tmp_path, profile, locale):
    events = {
        separator: played_event(run, tmp_path / f"event{ord(separator)}", separator) for separator in ",;"
    }
    before = {path: (loaded(path), run("check", path).output) for path in events.values()}
    save_in_libreoffice(
        [file for path in before for file in tables_of(path)], locale, profile, tmp_path / "office"
    )
    for separator, path in events.items():
        # The bye 3:0 becomes a time exactly where the spreadsheet finds the columns.
        assert ("03:00" in (path / "players.csv").read_text("utf-8-sig")) == (separator == LOCALES[locale][0])
        assert (loaded(path), run("check", path).output) == before[path]
        run("result", path, 1, "draw")
