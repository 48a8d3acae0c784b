import pytest

pytestmark = pytest.mark.slow


def test_the_pages_of_a_result(ada, finished):
    ada.awaits_review(finished)
    assert "Luck" in ada.page(f"{finished}choices/")
    for path in (finished, f"{finished}sheet/", f"{ada.room}standings/"):
        assert "8,000" in ada.page(path), path


def test_the_downloads(ada, finished):
    record, sheet = ada.record(), ada.page(finished.rstrip("/") + ".csv")
    assert [move["do"] for move in record["moves"]] == ["roll", "bank"]
    assert "[111111 > 111111]" in sheet
    assert ada.get("/games/all.json").json() == [record]
    assert ada.page("/games/all.csv") == sheet
