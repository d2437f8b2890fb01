"""`desk`: run the event from a browser."""

from pathlib import Path

import click

from swissopt.commands.terminal.console import directory_argument, say, voice, warn
from swissopt.commands.terminal.language import chosen_language
from swissopt.commands.terminal.progress_line import LINE
from swissopt.models.messages import msg


@click.command()
@directory_argument
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="By default any that is free."
)
@click.option("--share", is_flag=True, help="Let phones on the local network follow the event.")
@click.option(
    "--share-on", metavar="ADDRESS", help="This computer's address to share on, if it is on several networks."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--sample", is_flag=True, help="Make a sample event in DIR, with a round in play, and open it.")
def desk(
    directory: Path, port: int, share: bool, share_on: str | None, no_browser: bool, sample: bool
) -> None:
    """Run the event from a browser.

    DIR is a tournament folder, or a folder of them. By default it is the current one.
    """
    import gc
    import webbrowser
    from threading import Thread

    from swissopt.desk import work
    from swissopt.desk.events import Events
    from swissopt.desk.server import Server

    if sample:
        from swissopt.api.new_events import sample_event

        directory = sample_event(directory, voice().language, warn)
    events = Events(directory, chosen_language())
    server = Server(events, port, share_on)
    shared = server.sharing.start(events.only) if (share or share_on) and events.only else None
    say(msg("The desk is at {address}", address=server.address))
    if shared:
        say(msg("Phones on this network can follow at {address}", address=shared))
    elif share or share_on:
        say(msg("Open an event, and start sharing on its screen for phones."))
    if sample:
        say(msg("The sample is in {folder}.", folder=directory.resolve()))
    if not no_browser:
        # A browser that runs in the terminal returns only when it is closed, and needs the desk meanwhile.
        Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    work.warm_up()
    # Other commands end before their garbage matters, but the desk runs all night.
    gc.freeze()
    gc.set_threshold(10_000)
    with LINE.waiting():
        server.run()
