"""EasyOCR's English recogniser, kept in a folder of ours. It brings PyTorch, which takes seconds to load."""

import subprocess
import sys
import warnings
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import cv2
import numpy as np

from poker_advisor.game.errors import AdvisorError
from poker_advisor.vision.patches import Pixels

INSTALL = "poker-live scan --install-easyocr"
_MODEL = "english_g2.pth"
_REQUIREMENT = "easyocr>=1.7"


class EasyOcrError(AdvisorError):
    """EasyOCR cannot be installed, or does not work."""


class EasyOcr:
    def __init__(self, folder: Path, *, wait: bool = False) -> None:
        """Unless it is to `wait`, it loads on a thread of its own when first asked, and has no opinion until then."""
        self._folder, self._wait = folder, wait
        self._loading: Future[Any] | None = None

    @property
    def has_package(self) -> bool:
        return find_spec("easyocr") is not None

    @property
    def has_model(self) -> bool:
        return (self._folder / _MODEL).is_file()

    def read(self, glyph: Pixels, signs: str) -> str:
        if self._loading is None:
            pool = ThreadPoolExecutor(1, "loading EasyOCR")
            self._loading = pool.submit(self._load, download=False)
            pool.shutdown(wait=False)
        if not (self._wait or self._loading.done()):
            return ""
        with warnings.catch_warnings(action="ignore"):  # PyTorch misses a GPU at every call.
            return "".join(self._loading.result().recognize(glyph, allowlist=signs, detail=0))

    def check(self) -> None:
        """Have it read a drawn rank. Only with `wait`."""
        glyph = np.full((68, 68), 255, np.uint8)
        cv2.putText(glyph, "K", (18, 50), cv2.FONT_HERSHEY_SIMPLEX, 1.5, (0,), 3, cv2.LINE_AA)
        if (text := self.read(glyph, "0123456789AJKQ")) != "K":
            raise EasyOcrError(f"EasyOCR read a drawn K as {text!r}")

    def install(self) -> None:
        """Install the package with pip and fetch its model, as far as they are missing or damaged."""
        if not self.has_package:
            if subprocess.call([sys.executable, "-m", "pip", "install", _REQUIREMENT], stdout=sys.stderr):
                raise EasyOcrError("EasyOCR could not be installed; pip's reason is above")
            invalidate_caches()
        try:
            self._load(download=False)
        except EasyOcrError:
            (self._folder / _MODEL).unlink(missing_ok=True)  # EasyOCR 1.7.2 fails to replace a damaged one.
            self._load(download=True)

    def _load(self, *, download: bool) -> Any:
        folders = dict.fromkeys(("model_storage_directory", "user_network_directory"), str(self._folder))
        try:
            import easyocr
            import torch

            torch.set_num_threads(1)
            options = {"gpu": False, "detector": False, "quantize": False, "verbose": False}
            return easyocr.Reader(["en"], download_enabled=download, **folders, **options)
        except (BadZipFile, AssertionError, NameError) as error:  # In 1.7.2 the checksum's assertion is a NameError.
            raise EasyOcrError(
                f"The download is not EasyOCR's model. Check the connection, and run again: {INSTALL}"
            ) from error
        except (OSError, ImportError, RuntimeError) as error:
            remedy = "" if download else f". Mend it with: {INSTALL}"
            raise EasyOcrError(f"EasyOCR or its model could not be loaded ({error}){remedy}") from error
