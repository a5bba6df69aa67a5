"""The addresses: pages, their files, the calls that they make, uploads and downloads."""

import io
import json
from collections.abc import Callable
from importlib.resources import files

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response, StreamingResponse
from starlette.routing import Route

from poker_advisor.app.browser.application import Application
from poker_advisor.app.browser.hand_list import HandName, Listing, export, find_hand, with_stored_grades
from poker_advisor.app.browser.intake import MAX_UPLOAD_MB
from poker_advisor.app.screenshot import read_screenshot
from poker_advisor.game.errors import AdvisorError
from poker_advisor.game.schema import convert
from poker_advisor.web.calls import CALLS
from poker_advisor.web.report import STATIC, shared_hand

_MAX_CALL_MB = 1
_MAX_PICTURE_MB = 50
_JSON = "application/json"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # Windows' registry may misname them.
_ENCODER = msgspec.json.Encoder(enc_hook=lambda numpy_value: numpy_value.tolist())


def routes(application: Application, stop: Callable[[], None]) -> Starlette:
    assets = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES}

    async def call(request: Request) -> Response:
        if (answer := CALLS.get(request.path_params["name"])) is None:
            raise HTTPException(404, "There is no such call.")
        _check_size(request, _MAX_CALL_MB)
        try:
            question = msgspec.json.decode(await request.body())
        except (ValueError, RecursionError) as error:
            raise AdvisorError(f"The request is not JSON ({error}).") from error
        encoded = await run_in_threadpool(lambda: _ENCODER.encode(answer(application, question)))
        return Response(encoded, media_type=_JSON)

    async def upload(request: Request) -> Response:
        _check_size(request, MAX_UPLOAD_MB)
        with application.intake.dropping(request.query_params.get("name", "")) as file:
            async for block in request.stream():
                await run_in_threadpool(file.write, block)
        return Response("null", media_type=_JSON)

    async def picture(request: Request) -> Response:
        _check_size(request, _MAX_PICTURE_MB)
        file, name = io.BytesIO(await request.body()), request.query_params.get("name", "")[:100] or "The picture"
        return Response(_ENCODER.encode(await run_in_threadpool(read_screenshot, file, name)), media_type=_JSON)

    def download(request: Request) -> Response:
        form, question = request.path_params["form"], dict(request.query_params)
        question.pop("token", None)
        if form == "html":
            name = convert(question, HandName, lenient=True)
            with application.library.lock:
                hand = with_stored_grades(application.library, find_hand(application.library, name)[2], name.player)
            return Response(shared_hand(hand), 200, _saved_as("hand.html"), "text/html")
        if form not in ("txt", "phhs", "csv"):
            raise HTTPException(404, "Hands are saved as txt, phhs or csv.")
        pages = export(application.library, convert(question, Listing, lenient=True), form)
        return StreamingResponse(pages, 200, _saved_as(f"hands.{form}"), "text/plain")

    def asset(request: Request) -> Response:
        if (path := assets.get(request.path_params["name"])) is None:
            raise HTTPException(404, "There is no such file.")
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    def font(request: Request) -> Response:
        path = str(files("fontpkg_inter") / "files" / "Inter[opsz,wght].ttf")
        return FileResponse(path, 200, {"Cache-Control": "max-age=604800"}, "font/ttf")

    def quit_(request: Request) -> Response:
        stop()
        return Response("null", media_type=_JSON)

    def page(request: Request) -> Response:
        return Response((STATIC / "index.html").read_bytes(), media_type="text/html")

    return Starlette(
        routes=[
            Route("/api/upload", upload, methods=["POST"]),
            Route("/api/picture", picture, methods=["POST"]),
            Route("/api/quit", quit_, methods=["POST"]),
            Route("/api/{name}", call, methods=["POST"]),
            Route("/download/{form}", download),
            Route("/static/inter.ttf", font),
            Route("/static/{name:path}", asset),
            Route("/{page}", page),
            Route("/", page),
        ],
        exception_handlers=dict.fromkeys((AdvisorError, OSError, HTTPException, ClientDisconnect, Exception), _failure),
    )


def _check_size(request: Request, most_mb: int) -> None:
    """Before any of it is read. The server holds a request to the length that it states."""
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or "transfer-encoding" in request.headers:
        raise HTTPException(411, "The request must state its length.")
    if int(length) > most_mb << 20:
        raise HTTPException(413, f"This is larger than the {most_mb} MB that can be sent at once.")


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename={name}"}


def _failure(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, AdvisorError | OSError | ClientDisconnect):
        status, message = 400, str(error)
    else:
        status, message = 500, f"The application failed: {type(error).__name__}: {error}"
    return Response(json.dumps({"error": message}), status, media_type=_JSON)
