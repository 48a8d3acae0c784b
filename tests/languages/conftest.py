import pytest

from tests.languages import pseudo


@pytest.fixture
def pseudo_language(settings, tmp_path):
    pseudo.write(tmp_path)
    settings.LOCALE_PATHS = [*settings.LOCALE_PATHS, tmp_path]
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, "Псевдо")]
    return pseudo.CODE
