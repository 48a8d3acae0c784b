import random
import re
from collections import Counter
from datetime import date, timedelta

import pytest

from games import clock
from tests.book.keeping import CASES, bring_in, correct, keep_score, records_of, standings
from tests.support import Page, room_of, seat, sees
from tests.visitor import Visitor

FAMILY = ("Ada", "Bo", "Gran")
WEEK = 7 * 24 * 3600


@pytest.fixture
def family(seated):
    (ada,) = seated("Ada", preset="tavern", real_dice="on", room_name="Sundays")
    ada.does("add", names="Bo, Gran")
    return ada


def totals(entries):
    return {name: sum(entries[place :: len(FAMILY)]) for place, name in enumerate(FAMILY)}


@pytest.mark.slow
def test_a_year_in_the_book_equals_a_count_made_separately(family, script):
    rng, kept, turns, old = random.Random(31), [], [], ["Date;Ada;Bo;Gran"]
    for week in range(40):
        day = date(2029, 6, 3) + timedelta(weeks=week * 3 // 4)
        scores = dict(zip(FAMILY, rng.sample(range(0, 12_000, 50), 3), strict=True))
        if week % 5 == 0:
            del scores[rng.choice(FAMILY)]
        old.append(";".join([f"{day:%d.%m.%Y}", *(str(scores.get(name, "")) for name in FAMILY)]))
        kept.append((day.year, scores))
    for week in range(26):
        entries = []
        while max(totals(entries).values()) < 4000:
            entries.append(rng.choice([0, 0, 350, 600, 1000, 1500 + 50 * week]))
        path = keep_score(script, family, 100, *entries[1:-1], 4000)
        for turn in (len(entries), 1):  # Both were typed wrong.
            correct(family, path, turn, entries[turn - 1], sure="on")
        if week == 7:
            family.client.post(f"{path}count/", {"counts": "no"})
        else:
            kept.append((clock.now().year, totals(entries)))
            turns += entries
        if week == 12:
            bring_in(family, "\n".join(old))
        script.advance(2 * WEEK)
    script.advance(WEEK)

    for period in ("all", "2029", "2030"):
        games = [scores for year, scores in kept if period in ("all", str(year))]
        wins = Counter(max(scores, key=scores.get) for scores in games)
        assert standings(family, period) == {
            name: (
                sum(name in one for one in games),
                wins[name],
                sum(one.get(name, 0) for one in games),
            )
            for name in FAMILY
        }
    page = sees(family, f"{family.url}standings/?period=2030")
    ((champion, most), (second, fewer), _third) = wins.most_common()
    assert f"Champion of 2030 {champion} {most} wins" in page
    assert f"{champion} {most} : {fewer} {second}" in page
    assert f"banked {max(turns):,} in one turn" in page
    margins = [best - next_ for best, next_, *_ in (sorted(one.values())[::-1] for _, one in kept)]
    assert records_of(room_of(family))["closest"].figure == min(margins)
    assert f"Won {most} of 25 games" in sees(
        family, f"{family.url}standings/{seat(champion)}/?period=2030"
    )


def test_each_best_moment_leads_to_its_game(family, script):
    games = {
        "Ada was 3,000 behind, and won.": keep_score(script, family, 0, 3000, 0, 4000),
        "Bo won by 50.": keep_score(script, family, 2000, 2000, 0, 1950, 2000),
        "Gran banked 6,000 in one turn.": keep_score(script, family, 0, 0, 6000),
    }
    html = re.sub("</?bdi.*?>", "", family.client.get(f"{family.url}standings/").text)
    for words, path in games.items():
        assert re.search(f'{re.escape(words)}</p>\\s*<a href="{path}"', html), words


def test_all_the_games_are_listed_by_their_days(family, script):
    keep_score(script, family, 4000)
    bring_in(family, (CASES / "a-column-each.csv").read_bytes())
    for period, years in (("all", [2030, 2026, 2025, 2025, 2025]), ("2026", [2026])):
        listed = family.client.get(f"{family.url}standings/games/?period={period}").context["rows"]
        assert [game.finished.year for game, _result in listed] == years


def test_a_link_for_relatives_reads_the_book_never_leads_into_the_room_and_ends(family, script):
    keep_score(script, family, 4000)
    keep_score(script, family, 0, 4000)
    family.does("say", text="our secret")
    bo = Visitor(family.code).join("Cy")
    assert bo.post("book/share", shared="on").status_code == 403
    assert room_of(family).book_token is None
    family.does("book/share", shared="on")
    link, aunt = f"/book/{room_of(family).book_token}/", Visitor()
    assert link in family.client.get(f"{family.url}book/").text and link not in sees(bo)
    seen, ahead = set(), {link}
    while ahead:
        seen.add(path := ahead.pop())
        reply = aunt.client.get(path, follow=True)
        assert reply.status_code == 200, path
        assert family.code not in (text := reply.getvalue().decode()) and "our secret" not in text
        if not reply.streaming:
            links = (one.get("href", "") for tag, one in Page(reply).elements if tag == "a")
            ahead |= {one for one in links if re.match(r"/(book|games)/[\w-]{8}", one)} - seen
    assert len(seen) > 15 and f"{link}{seat('Gran')}/?period=all" in seen
    assert aunt.client.post(link).status_code == 405
    family.does("book/share")
    assert "has been ended" in sees(aunt, link)
    family.does("book/share", shared="on")
    assert aunt.client.get(link).status_code == 404


def test_a_page_for_someone_of_another_room_is_not_found(family, seated, script):
    other, _ = seated("Eve", "Fay", preset="tavern", real_dice="on")
    keep_score(script, other, 4000)
    assert family.client.get(f"{family.url}standings/{seat('Eve')}/").status_code == 404
