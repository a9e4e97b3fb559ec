"""How a script starts and ends."""

import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from support.errors import ScriptError
from support.terminal import tell


def run_script(main: Callable[[], int]) -> NoReturn:
    """Exits with what `main` returns, with 2 if it cannot do its job, or with 130 if stopped."""
    stop_on_signals()
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(main())
    except BrokenPipeError:
        os._exit(1)  # A normal exit would write to the closed pipe again, and fail.
    except (ScriptError, OSError) as error:
        tell(str(error), error)
        sys.exit(2)
    except KeyboardInterrupt:
        tell("stopped")
        sys.exit(130)


def stop_on_signals() -> None:
    """An exception, unlike a fatal signal, lets `finally` blocks end the child processes."""
    names = ["SIGTERM", "SIGHUP", "SIGQUIT"]
    # A job in the background is meant to ignore Ctrl-C.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        names.append("SIGINT")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]

    def ignore(*_: object) -> None:
        pass

    def stop(*_: object) -> None:
        for number in numbers:  # A second signal must not interrupt the clean-up.
            signal.signal(number, ignore)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)
