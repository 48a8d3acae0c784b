"""Static files, named by their content, compressed, and collected into the data folder."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # One for each step in the longest chain of scripts' imports.

    def compress_files(self, paths: set[str]) -> Iterator[tuple[str, str]]:
        # The admin's files would add seconds to the first start, for the sake of one visitor.
        return super().compress_files({path for path in paths if not path.startswith("admin/")})


def collect() -> None:
    """Collect only after a change, so that files are not rewritten under a running process."""
    stamp, sources = Path(settings.STATIC_ROOT) / "sources.sha256", _fingerprint()
    if not stamp.exists() or stamp.read_text() != sources:
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(sources)


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
