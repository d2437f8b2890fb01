"""For tests that send Ctrl-C to a program."""

import signal


def heed_ctrl_c():
    """Give this as `preexec_fn`: a test run in the background would hand down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
