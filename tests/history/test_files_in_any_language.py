"""What programs read is the same whatever language asks for it."""

import pytest
from django.utils.translation import trans_real

from tests.support import start, win


@pytest.mark.parametrize("ending", [".csv", ".json"])
def test_no_file_is_translated(seated, script, monkeypatch, ending):
    ada, bo = seated("Ada", "Bo")
    start(script, ada)
    win(script, ada)
    bo.me("delete")
    state = ada.state()
    path = state["game"].removesuffix("/") + ending
    english = ada.client.get(path).text

    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", lambda _self, text: f"¡{text}")

    assert "¡Former player" in ada.client.get(state["game"]).text
    assert "Former player" in english
    assert ada.client.get(path).text == english
    assert ada.state()["players"] == ["Ada", "Former player"]
