import errno
import os
import tempfile
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

collect_ignore = ["probe"]  # Only other processes import it.


@pytest.fixture
def http(server):
    """A visitor to the module's `server`."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


@pytest.fixture
def closed_on_windows(tmp_path, monkeypatch):
    """A folder that `os.access` calls writable and that takes no file, as Windows has them."""
    folder, tries = tmp_path / "closed", []
    folder.mkdir()

    def denying(create):
        def attempt(path, *args, **options):
            if not Path(path).absolute().is_relative_to(folder) or Path(path).is_dir():
                return create(path, *args, **options)
            tries.append(path)
            assert len(tries) < 10, "It would try for hours."
            raise PermissionError(errno.EACCES, "Access is denied")

        return attempt

    monkeypatch.setattr(os, "open", denying(os.open))
    monkeypatch.setattr(os, "mkdir", denying(os.mkdir))
    monkeypatch.setattr(tempfile, "_os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(tempfile, "_O_TMPFILE_WORKS", False)
    return folder
