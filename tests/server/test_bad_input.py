import asyncio
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spit import Rules, protocol
from spit.hosting.api.statuses import status_of
from spit.protocol.parsing import move_id_in, parse_message, parse_move, parse_new_table
from spit.protocol.problems import Problem
from tests.support.positions import a_race


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        (b"", "bad_request", "body"),
        (b"[]", "bad_request", "array"),
        (b'{"rules": {"game": "\xff"}}', "bad_request", "body"),
        (b'{"rules": {"game": ' + b"[" * 4000, "bad_request", "body"),
        (b'{"seed": 7}', "bad_request", "seed"),
        (b'{"position": {}}', "bad_request", "position"),
        (b'{"rules": 5}', "bad_request", "rules"),
        (b'{"opponent": "cat"}', "bad_option", "opponent"),
        (b'{"level": 11}', "bad_option", "level"),
        (b'{"level": true}', "bad_option", "level"),
        (b'{"first_to": 2}', "bad_option", "between people"),
        (b'{"rules": {"trumps": 2}}', "bad_option", "trumps"),
        (b'{"rules": {"self": 2}}', "bad_option", "self"),
        (b'{"rules": {"piles": 6}}', "bad_option", "piles"),
        (b'{"tutorial": true, "opponent": "here"}', "bad_option", "tutorial"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_body_makes_no_table_and_the_error_names_the_cause(server, body, code, cause):
    status, answer = await server.ask("POST", "/api/tables", data=body)
    assert (status, answer["code"], server.app.lobby.tables) == (400, code, {})
    assert cause in answer["error"]


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x16\x03\x01 hello\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nNo colon\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: local host;\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: localhost:99999\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: [::\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: \xff\xfe\r\n\r\n",
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
        b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: -2\r\n\r\n{}",
    ],
)
async def test_malformed_http_gets_a_400_and_leaves_no_traceback(server, request_bytes):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request_bytes)
    assert b" 400 " in await reader.readline()
    writer.close()


@pytest.mark.parametrize(
    ("text", "code", "ack"),
    [
        ("spit!", "bad_message", None),
        ("[]", "bad_message", None),
        ('{"type": "dance"}', "bad_message", None),
        ('{"type": "pause", "x": ' + "[" * 4000, "bad_message", None),
        ('{"type": "rename", "seat": 0, "name": "\\ud800"}', "bad_message", None),
        ('{"type": "handicap", "seat": 0, "head_start": 11}', "bad_message", None),
        ('{"type": "join"}', "not_now", None),
        ('{"type": "move", "id": "one", "seat": 0, "move": "play 0 0"}', "bad_message", None),
        ('{"type": "move", "id": 5}', "bad_message", 5),
        ('{"type": "move", "id": 0, "seat": 2, "move": "play 0 0"}', "bad_message", 0),
        ('{"type": "move", "id": 5, "seat": 0, "move": "play 9 9"}', "bad_move", 5),
        ('{"type": "move", "id": 5, "seat": 0, "move": "play 0 0", "card": "6"}', "bad_move", 5),
        ('{"type": "move", "id": 5, "seat": 1, "move": "play 0 0"}', "not_your_seat", 5),
        ('{"type": "move", "id": 5, "seat": 0, "move": "%s"}' % ("x" * 5000), "too_large", 5),
    ],
    ids=lambda value: str(value)[:60],
)
async def test_a_bad_message_changes_nothing_and_a_bad_move_is_still_acknowledged(server, text, code, ack):
    _, ada, ben = await server.friends(a_race())
    ada.news(), ben.news()
    assert await ada.say_text(text) == code
    assert (ada.news(), ben.news()) == (["error"] if ack is None else ["error", "state"], [])
    assert ada.state["ack"] == ack
    await ada.move("play 0 0")
    assert ben.view["centre"][0] == ["5S", "6C"]


async def test_a_binary_frame_and_a_move_before_joining_are_errors(server):
    ada = await server.connect(server.table())
    await ada.socket.send_bytes(b'{"type": "join"}')
    await ada.move("spit", seat=0)
    assert [error["code"] for error in ada.heard] == ["bad_message", "not_joined"]


async def test_a_field_from_a_later_version_is_ignored(server):
    assert (await server.join(server.table(), mood="bold")).seats == [0]


seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from([0, 1, "spit", "play 0 1"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)
KINDS = protocol.ClientMessage.__args__


def nearly(kind, **fixed):
    """A message with the right fields, and anything at all in them."""
    fields = dict.fromkeys(kind.__struct_fields__, st.integers(0, 1) | values)
    return st.fixed_dictionaries({name: st.just(value) for name, value in fixed.items()}, optional=fields)


nearly_messages = st.one_of([nearly(kind, type=kind.__name__.lower()) for kind in KINDS])


@seeded
@given(st.binary() | (values | nearly_messages).map(lambda value: json.dumps(value).encode()))
def test_any_bytes_are_a_message_or_a_problem(data):
    try:
        message = parse_message(data)
    except Problem as problem:
        assert problem.code == "bad_message"
        assert type(move_id_in(data)) in (int, type(None))
    else:
        assert parse_message(msgspec.json.encode(message)) == message


@seeded
@given(
    st.integers(), st.text() | st.from_regex(r"(play|turn|shift|draw|spit|slap)( -?\d){0,3}", fullmatch=True)
)
def test_any_move_keeps_its_id_and_is_read_as_written_or_is_a_problem(move_id, text):
    data = json.dumps({"type": "move", "id": move_id, "seat": 0, "move": text}).encode()
    assert move_id_in(data) == move_id
    try:
        assert str(parse_move(parse_message(data))).split() == text.split()
    except Problem as problem:
        assert problem.code == "bad_move"


@seeded
@given(
    nearly(protocol.NewTable)
    | st.fixed_dictionaries(
        {"rules": st.dictionaries(st.sampled_from(["game", "piles", "target", "x"]), values)}
    )
)
def test_any_body_is_a_table_or_a_problem(body):
    try:
        rules = Rules(**parse_new_table(json.dumps(body).encode()).rules)
    except Problem as problem:
        assert status_of(problem) == 400
    else:
        assert rules.game == body.get("rules", {}).get("game", "spit")
