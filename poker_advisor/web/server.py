"""Serves the application on this machine's loopback, one copy for each data folder."""

import os
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress

import uvicorn
from filelock import Timeout

from poker_advisor.app.address import HOST, Address, application_lock, last_address
from poker_advisor.app.browser.application import open_application
from poker_advisor.app.jobs import Job
from poker_advisor.game.errors import AdvisorError
from poker_advisor.web.guard import Guard
from poker_advisor.web.routes import routes

_LONGEST_ADDRESS = 1 << 18  # That of a solved spot holds its ranges.


def serve(port: int | None, job: Job, announce: Callable[[Address, bool], None]) -> None:
    """Until it is stopped. `announce` is told the address, and whether it is that of a copy that was running already.

    Without a `port` it takes the last one if it can, so that open pages and bookmarks go on working.
    """
    with ExitStack() as stack:
        with application_lock("starting"):  # So that a second copy never reads the address before it is written.
            last = last_address()
            try:
                stack.enter_context(application_lock().acquire(0))
            except Timeout:
                return announce(last, True)
            listener = stack.enter_context(_listen(port, last.port))
            bound = listener.getsockname()[1]
            address = Address(bound, cookie=last.cookie) if bound == last.port else Address(bound)
            application = stack.enter_context(open_application(job))
            address.publish()

        def stop() -> None:
            server.should_exit = True

        guarded = Guard(routes(application, stop), address)
        config = uvicorn.Config(guarded, lifespan="off", ws="none", log_level="warning", timeout_graceful_shutdown=1)
        config.http, config.h11_max_incomplete_event_size = "h11", _LONGEST_ADDRESS
        server = uvicorn.Server(config)
        announce(address, False)
        return server.run([listener])


def _listen(port: int | None, last: int) -> socket.socket:
    if port is None:
        with suppress(OSError, OverflowError):
            return socket.create_server((HOST, last))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise AdvisorError(f"port {port} cannot be used ({cause}): give another, or --port 0 for any") from error
