"""The entry list, and every change to who plays."""

from swissopt.desk.screen import Screen
from swissopt.desk.screens.entries import check_in, fixed_boards, late_entry, listing, one_player
from swissopt.models.messages import msg

screen = Screen(
    "players",
    label=msg("Players"),
    order=10,
    operations={
        "add_player": "players/add",
        "check_in": "players/check-in",
        "fix": "players/fix",
        **{operation: f"players/{operation}" for operation in one_player.CHANGES},
    },
)

screen.get()(listing.entry_list)
screen.get("add")(late_entry.form)
screen.post("add")(late_entry.add)
screen.get("check-in")(check_in.roll_call)
screen.post("check-in")(check_in.tick)
screen.get("no-shows")(check_in.no_shows)
screen.post("no-shows")(check_in.close)
screen.get("fix")(fixed_boards.form)
screen.post("fix")(fixed_boards.fix)
screen.get("player")(one_player.page)
for operation in one_player.CHANGES:
    screen.get(operation)(one_player.form_of(operation))
    screen.post(operation)(one_player.saving(operation))
