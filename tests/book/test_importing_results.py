import io
import zipfile
from datetime import date, datetime

import pytest

from games.book.imports import storing
from games.book.imports.found import MOST_BYTES
from games.models import Game, Import, Seat, SeatClaim
from tests.book.keeping import (
    CASES,
    JSON,
    bring_in,
    records_of,
    standings,
    upload,
    whole_room,
    workbook,
)
from tests.support import Page, nothing_changes, refused, room_of, seat, sees, stranger_to
from tests.visitor import Visitor

RIGHT = {"Ada": (4, 2, 37_850), "Bo": (4, 1, 23_350), "Zoë": (3, 1, 26_800)}
COLUMNS, LINES = ((CASES / f"a-{kind}-each.csv").read_text("utf-8") for kind in ("column", "line"))
CELLS = [
    ["Date", "Ada", "Bo", "Zoë"],
    [date(2025, 1, 5), 10250, 8400.0, 6150],
    [datetime(2025, 1, 19, 20, 30), "7,300", 10050],
    ["2 March 2025", 9900, 4200, 11000],
    [46068, 10400, 700, 9650],
]


def dated(*days):
    text = COLUMNS
    for iso, day in zip(
        ("2025-01-05", "2025-01-19", "2025-03-02", "2026-02-15"), days, strict=True
    ):
        text = text.replace(iso, f'"{day}"')
    return text


AS_PEOPLE_SAVE_IT = {
    **{path.name: path.read_bytes() for path in CASES.glob("*.csv")},
    "tabs": COLUMNS.replace(",", "\t"),
    "Unicode text": COLUMNS.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "a byte order mark": LINES.encode("utf-8-sig"),
    "Latin-1": LINES.encode("latin-1"),
    "a decomposed name": COLUMNS.replace("ë", "e\u0308"),
    "an old Mac's lines": COLUMNS.replace("\n", "\r"),
    "Excel's hint": "sep=;\n" + COLUMNS.replace(",", ";"),
    "a title": "Our games, since 2025\n\n" + COLUMNS,
    "spaces": COLUMNS.replace(",", " , "),
    "thousands": COLUMNS.replace("10250", '"10,250"').replace("10050", "10 050"),
    "fractions": COLUMNS.replace("8400", "8400.0"),
    "a dash for absent": COLUMNS.replace("10050,", "10050,-"),
    "exponents": COLUMNS.replace("10250", "1.0250E+04"),
    "starred winners": COLUMNS.replace("10250", "10250*").replace("11000", "*11000"),
    "subtotals": COLUMNS.replace("2025-03", ",17550,18450,6150\n2025-03") + ",20300,4900,20650\n",
    "averages with no label": COLUMNS + ",9462.5,5837.5,8933.33\n",
    "a block a year": COLUMNS.replace(
        "2026-02-15,10400,700,9650", "Date,Zoë,Bo,Ada\n2026-02-15,9650,700,10400"
    ),
    "columns that are no players": "".join(
        f"{line},{'Home,Ada,10250,10000,3' if number else 'Location,Best,Score,Target,Round'}\n"
        for number, line in enumerate(COLUMNS.splitlines())
    ),
    "names beside scores": "Date,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\n"
    "2025-01-05,Ada,10250,Bo,8400,Zoë,6150\n2025-01-19,Bo,10050,Ada,7300,,\n"
    "2025-03-02,Ada,9900,Bo,4200,Zoë,11000\n2026-02-15,Ada,10400,Bo,700,Zoë,9650",
    "a stray empty line": LINES.replace("2025-01-05,Zoë", "\n2025-01-05,Zoë"),
    "a totals row": COLUMNS + "Total,37850,23350,26800\n",
    "totals with no label": COLUMNS + ",37850,23350,26800\n",
    "a date only on a game's first line": LINES.replace("2025-01-05,Bo", ",Bo"),
    "names in any case": LINES.replace("03-02,Bo", "03-02,BO "),
    "day first": dated("05/01/2025", "19/01/2025", "02/03/2025", "15/02/2026"),
    "month first": dated("1/5/25", "1/19/25", "3/2/25", "2/15/26"),
    "months in words": dated(
        "Jan 5, 2025", "19. Januar 2025", "2 mars 2025", "15 de febrero de 2026"
    ),
    "xlsx": workbook([["Sunday games"], [], *CELLS]),
    "a sheet a year": workbook(CELLS[:4], [CELLS[0], CELLS[4]], [["Notes"]]),
}


@pytest.mark.parametrize("saved", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_gives_the_same_games_as_a_clean_one(ada, saved):
    bring_in(ada, AS_PEOPLE_SAVE_IT[saved])
    assert standings(ada) == RIGHT
    assert [wins for _games, wins, _points in standings(ada, "2025").values()] == [1, 1, 1]
    with nothing_changes():
        bring_in(ada, COLUMNS)


def test_a_preview_shows_every_game_and_the_new_names_and_stores_nothing(ada):
    with nothing_changes():
        page = Page(ada.post("import", text=COLUMNS.replace(",", "\t")))
    assert "New to this room: Bo" in page.text and "Already in this room: Ada" in page.text
    assert "January 19, 2025 Ada 7,300 Bo 10,050 winner" in page.text
    reply = ada.does("import", carried=page.value("carried"), sure="on")
    assert "4 games are added" in sees(ada, reply.url)
    assert standings(ada) == RIGHT and len(ada.state()["seats"]) == 1
    assert sees(ada, "/games/").count("Result only") == 4
    assert list(records_of(room_of(ada))) == ["score", "closest"]
    assert "The book has that already." in Page(upload(ada, LINES)).text


@pytest.mark.parametrize(("order", "day"), [("day", date(2025, 4, 3)), ("month", date(2025, 3, 4))])
def test_a_date_that_nothing_settles_is_asked_about(ada, order, day):
    text = "Date,Ada,Bo\n03/04/2025,100,200"
    with nothing_changes():
        assert (
            "Which comes first in 03/04/2025" in upload(ada, text, JSON, sure="on").json()["error"]
        )
        asked = Page(upload(ada, text))
    assert "Which comes first" in asked.alert
    preview = Page(ada.post("import", carried=asked.value("carried"), order=order))
    ada.does("import", carried=preview.value("carried"), order=preview.value("order"), sure="on")
    assert Game.objects.get().finished.date() == day


@pytest.mark.parametrize(
    "text",
    [
        "Date,Ada,Bo\n2025-01-05,100,200\n2025-01-05,100,200",
        "Date,Name,Score\n" + "2025-01-05,Ada,100\n2025-01-05,Bo,200\n" * 2,
        "Date,Game,Name,Score\n2025-01-05,1,Ada,100\n,2,Ada,100\n,1,Bo,200\n,2,Bo,200",
    ],
)
def test_two_games_on_a_day_are_two_even_if_they_are_alike(ada, text):
    bring_in(ada, text)
    assert standings(ada) == {"Bo": (2, 2, 400), "Ada": (2, 0, 200)}


def test_of_equal_scores_only_one_that_is_named_wins(ada):
    bring_in(ada, "Date,Ada,Bo,Winner\n2025-01-05,500,500,\n2025-01-06,700,700,bo")
    assert standings(ada) == {"Bo": (2, 1, 1200), "Ada": (2, 0, 1200)}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (COLUMNS.replace("4200", "lots"), "Line 4: “lots” is not a score"),
        ("Date,Ada,Bo,Cy\n2024-01-05,80,70,10250?", "“10250?” is not a score"),
        (COLUMNS.replace("4200", "-50"), "Line 4: “-50” is not a score"),
        (COLUMNS.replace("2025-03-02", "2025-02-30"), "Line 4: “2025-02-30” is not a date"),
        (COLUMNS.replace("2025-03-02", "2 March"), "Line 4: “2 March” is not a date"),
        (COLUMNS.replace("2026", "2062"), "Line 5: That date has yet to come"),
        (COLUMNS.replace("7300", ""), "Line 3: A result needs the scores of two"),
        (COLUMNS.replace("Bo", "ada"), "Line 2: ada has two scores"),
        (COLUMNS.replace("Bo", "B" * 30), "is longer than"),
        (LINES.replace("03-02,Bo", "03-02,"), "Line 8: A score has no name"),
        ("Dear diary", "No results were found"),
        ("", "Choose a file"),
        (bytes(range(256)) * 8, "cannot be read"),
        (AS_PEOPLE_SAVE_IT["xlsx"][:2000], "cannot be read"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_row_is_named_with_its_cause_and_nothing_is_imported(ada, content, words):
    with nothing_changes():
        reply = upload(ada, content, sure="on")
    assert reply.status_code == 400 and words in Page(reply).alert


def test_what_is_past_a_limit_is_refused(ada):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MOST_BYTES + 1))
    for content, words in [
        ("Date,Ada,Bo\n" + "2025-01-05,1,2\n" * 5001, "5,000 games at most"),
        ("[" + "{}," * 5000 + "{}]", "5,000 games at most"),
        (b"," * (MOST_BYTES + 1), "20 MB at most"),
        (bomb.getvalue(), "20 MB at most"),
    ]:
        with nothing_changes():
            reply = upload(ada, content, sure="on")
        assert reply.status_code == 413 and words in Page(reply).alert


def test_an_import_is_undone_whole_with_the_names_that_it_brought(ada, saved):
    bring_in(ada, COLUMNS)
    bring_in(ada, "Date,Ada,Bo\n2024-01-05,100,200")
    with saved():
        ada.does("book/undo", batch=Import.objects.earliest("pk").pk)
    assert standings(ada) == {"Bo": (1, 1, 200), "Ada": (1, 0, 100)}
    assert (Game.objects.count(), Seat.objects.filter(name="Zoë").count()) == (1, 0)
    bring_in(ada, COLUMNS)
    assert standings(ada)["Zoë"] == RIGHT["Zoë"]


def test_an_import_that_fails_halfway_is_never_in_sight(ada, monkeypatch):
    real, seen = storing.save_new_game, []

    def failing(*args):
        seen.append((standings(ada), "Result only" in sees(ada, "/games/")))
        if len(seen) == 3:
            raise MemoryError
        real(*args)

    with monkeypatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(storing, "SPELL", -1)
        patch.setattr(storing, "save_new_game", failing)
        bring_in(ada, COLUMNS)
    assert Game.objects.count() == 2 and seen == [({}, False)] * 3 and standings(ada) == {}
    bring_in(ada, COLUMNS)
    assert standings(ada) == RIGHT


def test_only_a_host_imports(ada):
    for other in (Visitor(ada.code).join("Bo"), stranger_to(ada), Visitor(ada.code)):
        with nothing_changes():
            assert upload(other, COLUMNS, sure="on").status_code == 403
            assert other.post("result", date="2025-01-05").status_code == 403


def test_one_old_result_is_typed_in_and_a_refusal_keeps_what_was_typed(ada):
    fields = {"date": "1998-12-24", "name": ["Ada", "Gran", "Bo", ""]}
    reply = refused(
        ada, "result", 400, "“1o” is not a score", score=["1o", "9.150", "", ""], **fields
    )
    assert 'value="9.150"' in reply.text and 'value="1998-12-24"' in reply.text
    for _double_tap in range(2):
        ada.does("result", score=["10 025", "9.150", "", ""], **fields)
    assert standings(ada, "1998") == {"Ada": (1, 1, 10_025), "Gran": (1, 0, 9150)}
    path = Game.objects.get().get_absolute_url()
    assert "Ada" in sees(ada, path) and "9,150" in sees(ada, path)
    for page in ("choices/", "sheet/", "moves/0/"):
        assert ada.client.get(path + page, follow=True).status_code in (200, 404)
    for page in ("/games/statistics/", "/games/all.json", "/games/all.csv", ada.url):
        assert ada.client.get(page).status_code == 200


@pytest.mark.parametrize(
    "text",
    [
        "Date,Name,Score\n2024-01-05,Ada,900\n,Bo,800\n\n2024-01-05,Dia,700\n,Nota,600",
        "Date,Time,Name,Score\n2024-01-05,14:00,Ada,900\n,14:00,Bo,800\n,20:00,Dia,700\n,20:00,Nota,600",
        "Date,Ada,Bo,Dia,Nota\n2024-01-05,900,800,,\n2024-01-05,,,700,600",
    ],
)
def test_two_pairs_on_one_day_are_two_games(ada, text):
    bring_in(ada, text)
    assert [name for name, (_games, wins, _points) in standings(ada).items() if wins] == [
        "Ada",
        "Dia",
    ]


def test_a_year_of_two_digits_is_in_the_past_and_may_come_first(ada):
    bring_in(ada, "Date,Ada,Bo\n24.12.68,100,200")
    text = "Date,Ada,Bo\n24-01-05,100,200"
    assert "the day, the month or the year?" in Page(upload(ada, text)).alert
    bring_in(ada, text, order="year")
    days = [game.finished.date() for game in Game.objects.order_by("pk")]
    assert days == [date(1968, 12, 24), date(2024, 1, 5)]


def test_a_file_is_known_again_after_two_names_were_joined(ada):
    bring_in(ada, "Date,Ada,Gran,Grandma\n2024-01-05,100,200,\n2024-01-06,300,,400")
    ada.does("book/join", seat=seat("Gran"), into=seat("Grandma"))
    bring_in(ada, "Date,Ada,Grandma\n2024-01-05,100,200\n2024-01-06,300,400")
    bring_in(ada, "Date,Ada,Gran\n2024-01-05,100,200\n2024-01-07,0,50")
    assert standings(ada) == {"Grandma": (3, 3, 650), "Ada": (3, 0, 400)}
    assert "twice?" in Page(upload(ada, "Date,Ada,Grandma\n2024-01-06,350,400")).text


@pytest.mark.parametrize("yes", [True, False])
def test_whoever_joins_under_an_imported_name_is_asked_about(ada, yes):
    bring_in(ada, COLUMNS)
    bo = Visitor(ada.code).join("bo")
    assert "Is this Bo?" in sees(ada) and "Result only" not in sees(bo, "/games/")
    ada.does("answer", claim=SeatClaim.objects.get().pk, **{"yes": "on"} if yes else {})
    bo.join("Bo")
    assert bo.state()["you"] == [1] and sees(bo, "/games/").count("Result only") == 4 * yes


def test_results_that_move_to_my_second_room_are_in_my_history_once(ada):
    bring_in(ada, COLUMNS)
    moving = whole_room(ada)
    bring_in(ada.create_room("Ada"), moving)
    assert standings(ada) == RIGHT and sees(ada, "/games/").count("Result only") == 4
