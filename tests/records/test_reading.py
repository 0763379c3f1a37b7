import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spit import Rules
from spit.bots.bot import computer
from spit.bots.seat import BotSeat
from spit.records.reader import LARGEST_RECORD_BYTES, read_record
from spit.records.record import Player, RecordError, Result, record_of, write_record
from spit.records.replay import last_position
from tests.support.table_talk import any_rules
from tests.support.virtual_table import VirtualTable

FIXTURES = Path(__file__).parents[1] / "fixtures"
SPEED = (FIXTURES / "record-v1-speed.json").read_bytes()
PLAYERS = [Player("<b>Ő</b>", gap_ms=300), Player(level=6.3)]


def refusal(data):
    with pytest.raises(RecordError) as caught:
        read_record(data)
    return caught.value


def edited(change):
    fields = json.loads(SPEED)
    change(fields)
    return json.dumps(fields).encode()


@pytest.mark.parametrize(("game", "score", "entries"), [("spit", [0, 0], 151), ("speed", [14, 0], 151)])
def test_the_records_of_version_1_still_open(game, score, entries):
    record = read_record((FIXTURES / f"record-v1-{game}.json").read_bytes())
    position = last_position(record)
    assert (position["winner"], position["round"], position["score"]) == (0, 2, score)
    assert (record.players[0].name, record.players[1].level) == ("Első játékos", 8)
    assert (len(record.entries), record.started.isoformat()) == (entries, "2026-12-25T02:00:00+00:00")


def test_a_record_with_another_deck_and_help_still_opens():
    record = read_record((FIXTURES / "record-v1-junior.json").read_bytes())
    assert (record.rules["jokers"], record.rules["ranks"], last_position(record)["winner"]) == (True, 10, 0)
    assert [player.help for player in record.players] == [True, False]


def test_a_game_with_the_standard_deck_is_written_with_the_options_that_every_reader_knows():
    record = read_record(SPEED)
    assert (record.rules["jokers"], record.rules["ranks"]) == (False, 13)
    assert json.loads(write_record(record))["rules"] == json.loads(SPEED)["rules"]


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(any_rules, st.integers(0, 1000), st.booleans())
def test_any_game_reads_back_and_replays_to_the_same_table(rules, seed, auto):
    bots = [BotSeat(seat, computer(level, random.Random(seed))) for seat, level in enumerate((7, 9))]
    table = VirtualTable.dealt(rules, seed, bots=bots, auto=auto)
    table.wait(10**9)
    record = record_of(table.match.engine, table.match.log, PLAYERS, auto=auto)
    assert read_record(write_record(record)) == record
    assert last_position(record) == table.position


@pytest.mark.parametrize(("forfeit", "by"), [(False, "resign"), (True, "forfeit")])
def test_a_game_has_a_record_once_it_is_conceded_and_never_before(forfeit, by):
    table = VirtualTable.dealt(Rules())
    table.send("0: spit")
    table.match.pause(5)
    with pytest.raises(ValueError, match="until it is over"):
        record_of(table.match.engine, table.match.log, PLAYERS)
    table.match.concede(9000, 0, forfeit=forfeit)
    record = record_of(table.match.engine, table.match.log, PLAYERS)
    assert read_record(write_record(record)).result == Result(1, by)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_reads_the_same_after_an_editor_has_saved_it(encoding):
    fields = json.loads(SPEED, parse_int=float) | {"comment": {"by": ["an editor"]}}
    text = json.dumps(fields, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == read_record(SPEED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_record_that_is_cut_short_anywhere_says_so(encoding):
    data = SPEED.decode().strip().encode(encoding)
    for length in [*range(4, 800), *range(len(data) - 60, len(data))]:
        error = refusal(data[:length])
        # Half of `true` or of a number looks to the parser like any other slip.
        is_in_a_word = re.search(r":([a-z]{1,4}|\d\.)$", data[:length].decode(encoding, "ignore"))
        assert error.code == "cut_short" or (is_in_a_word and "not whole" in error.cause)
        assert error.place.startswith(("line 1, column", "byte"))


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"", "not_json", "empty"),
        (b"\x89PNG\r\n", "not_json", "UTF-8, at byte 0"),
        (b'{\n "a": 1,\n ]', "not_json", "line 3, column 2"),
        (b"[1, 2]", "not_a_record", "lacks"),
        (b'{"a": 1, "a": 2}', "not_a_record", "'a' is given twice"),
        (b"[" * 10**5, "too_deep", "nested"),
        (b'{"a":' * 10**5, "too_deep", "nested"),
        (b"[" + b"[]," * 10**6, "too_large", "400,000 values"),
        (b" " * (LARGEST_RECORD_BYTES + 1), "too_large", "8 MiB"),
        (b"9" * 10**6, "too_large", "digits"),
        (b'["' + b'\\"' * 10**6, "cut_short", "column 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_is_refused_with_the_cause(data, code, words):
    error = refusal(data)
    assert error.code == code and words in str(error)


def with_entry(index, entry):
    return lambda fields: fields["entries"].insert(index, entry)


@pytest.mark.parametrize(
    ("change", "code", "place", "words"),
    [
        (lambda fields: fields.update(version=2, entries=7), "newer_version", "version", "upgrade"),
        (with_entry(2, [1121, 0, "slap 0"]), "illegal_move", "entries[2]", "slap 0 is not legal for seat 0"),
        (with_entry(2, [1121, 0, "jump"]), "illegal_move", "entries[2]", "'jump' is not a move"),
        (with_entry(2, [1121, None, "draw"]), "illegal_move", "entries[2]", "needs a seat"),
        (with_entry(999, [10**6, 0, "resign"]), "illegal_move", "entries[151]", "after the end"),
        (with_entry(2, [5, 0, "beaten"]), "not_a_record", "entries[2]", "backwards"),
        (with_entry(2, [1121, 2, "draw"]), "not_a_record", "entries[2][1]", "<= 1"),
        (lambda fields: fields["entries"].pop(), "cut_short", "entries", "before the game is over"),
        (lambda fields: fields["shuffles"].pop(), "cut_short", "shuffles[1]", "missing"),
        (lambda fields: fields["shuffles"].append("AS"), "not_a_record", "shuffles[2]", "no such shuffle"),
        (lambda fields: fields["shuffles"].insert(0, "AS"), "not_a_record", "shuffles[0]", "52 cards"),
        (lambda fields: fields["result"].update(winner=1), "not_a_record", "result", "seat 0 won"),
        (lambda fields: fields["rules"].update(trumps=2), "not_a_record", "rules", "trumps"),
        (lambda fields: fields.pop("players"), "not_a_record", "", "players"),
        (lambda fields: fields["players"][0].update(name="\ud800"), "not_a_record", "", "broken character"),
        (with_entry(2, [1121, 0, "\ud800"]), "illegal_move", "entries[2]", "'\\ud800' is not a move"),
        (with_entry(2, "\ud800"), "not_a_record", "", "broken character"),
        (lambda fields: fields.update(entries=[0] * 50_001), "too_large", "entries", "50,000"),
    ],
)
def test_a_record_that_cannot_be_true_is_refused_with_the_cause_and_the_place(change, code, place, words):
    error = refusal(edited(change))
    assert (error.code, error.place) == (code, place) and words in error.cause


def test_a_damaged_byte_is_refused_or_harmless_and_never_anything_else():
    rng, refused = random.Random(1), 0
    for _ in range(300):
        data = bytearray(SPEED)
        data[rng.randrange(len(data))] = rng.choice(b'0123456789"[]{},:-e. \\\xff\x00')
        try:
            assert read_record(bytes(data)).result == Result(0, "cards")
        except RecordError:
            refused += 1
    assert refused > 200
