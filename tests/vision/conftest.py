from contextlib import closing

import pytest

from poker_advisor.vision import ocr
from poker_advisor.vision.scanner import CardScanner
from tests.pokerth_client import wait_for


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(ocr, "engines", lambda easyocr=None: {})


@pytest.fixture
def scanner(tmp_path, no_ocr):
    return CardScanner(tmp_path / "scanner_config.json", tmp_path / "templates")


class PictureWindow:
    """A real window that shows a picture."""

    def __init__(self, server, title, picture, x, y):
        self._server, screen = server, server.screen()
        self._window = screen.root.create_window(x, y, *picture.size, 0, screen.root_depth)
        self._window.set_wm_name(title.encode("ascii", "replace"))
        self._window.change_property(server.get_atom("_NET_WM_NAME"), server.get_atom("UTF8_STRING"), 8, title.encode())
        self._window.set_wm_normal_hints(flags=1 | 512, win_gravity=10)  # Exactly here, whatever the frame's size.
        self.id = self._window.id
        self._window.map()
        wait_for(lambda: self._window.get_attributes().map_state == 2, "the window")
        self.show(picture)

    def show(self, picture):
        self._window.configure(width=picture.width, height=picture.height)
        wait_for(lambda: self._window.get_geometry().width == picture.width, "the new size")
        pixmap = self._window.create_pixmap(*picture.size, self._server.screen().root_depth)
        pixmap.put_pil_image(pixmap.create_gc(), 0, 0, picture)
        self._window.change_attributes(background_pixmap=pixmap)
        self._window.clear_area()
        self._server.sync()

    def move(self, x, y):
        """The window manager moves it, in its own time."""

        def place():
            corner = self._server.screen().root.translate_coords(self._window, 0, 0)
            return corner.x, corner.y

        self._window.configure(x=x, y=y)
        wait_for(lambda: place() == (x, y), "the new place")

    def close(self):
        self._window.destroy()
        self._server.sync()


@pytest.fixture
def open_window(display):
    with closing(pytest.importorskip("Xlib.display").Display(display)) as server:
        yield lambda title, picture, x=50, y=60: PictureWindow(server, title, picture, x, y)
