"""`desk`: run the event from a browser."""

from pathlib import Path

import click

from swissopt.commands.console import directory_argument, say
from swissopt.commands.language import chosen_language
from swissopt.models.messages import msg


@click.command()
@directory_argument
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="By default any that is free."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def desk(directory: Path, port: int, no_browser: bool) -> None:
    """Run the event from a browser.

    DIR is a tournament folder, or a folder of them. By default it is the current one.
    """
    import webbrowser

    from swissopt.desk.events import Events
    from swissopt.desk.server import Server

    server = Server(Events(directory, chosen_language()), port)
    say(msg("The desk is at {address}", address=server.address))
    if not no_browser:
        webbrowser.open(server.address)
    server.run()
