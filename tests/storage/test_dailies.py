from datetime import date

from spit.archive.daily import daily
from tests.support.games import drawn_out, id_of
from tests.support.player_files import carry
from tests.support.tries import store_try, tried, waits_for_plays, with_breaks

DAY = date(2026, 12, 23)


def test_a_try_that_was_drawn_out_is_shown_like_any_other(database, query):
    store_try(database, "Ada", DAY, drawn_out(tried(DAY, 5, 5), 1000))
    result = query(daily, id_of("Ada"), DAY).result
    assert (result.by, len(result.leads), result.breaks) == ("cards", 10, 1000)


def test_a_try_keeps_its_pace_race_and_breaks_in_a_players_file(database, query):
    record = tried(DAY, 5, 5)
    store_try(database, "Ada", DAY, with_breaks(record, list(waits_for_plays(record))[-1:]))
    query(carry, id_of("Ada"), id_of("New Ada"))
    here, there = (query(daily, id_of(name), DAY).result for name in ("Ada", "New Ada"))
    assert here == there and here.pace_ms and here.breaks == 1
