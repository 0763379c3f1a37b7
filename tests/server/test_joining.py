import pytest

from spit.hosting.lobby import CODE_CHARACTERS
from tests.server.moments import call_and_flip, of_players


async def test_a_chat_preview_and_a_socket_that_never_joins_take_no_seat(server):
    table = server.table(opponent="friend")
    async with server.http.get(f"{server.url}/t/{table}") as page:
        assert page.status == 200
    lurker = await server.connect(table)
    assert (await server.join(table)).seats == [0]
    assert lurker.heard == []


@pytest.mark.parametrize("name", ["Zsófi", "<b>&amp;\"'</b>", "小明", "مريم", "👩‍👩‍👧", "x" * 32])
async def test_a_name_comes_back_as_typed(server, name):
    table = server.table(opponent="friend")
    first, second = await server.join(table, name), await server.join(table)
    await second.say("rename", seat=1, name=name)
    assert of_players(first, "name") == [name, name]


@pytest.mark.parametrize("name", ["x" * 33, "two\nlines", "\x1b[2J"])
async def test_a_bad_name_is_refused_and_the_socket_may_try_again(server, name):
    ada = await server.connect(server.table())
    assert await ada.say("join", name=name) == "bad_name"
    await ada.say("join", name="Ada")
    assert await ada.say("rename", seat=0, name=name) == "bad_name"
    assert await ada.say("rename", seat=1, name="Tin") == "not_your_seat"
    assert of_players(ada, "name") == ["Ada", ""]


async def test_a_code_finds_its_table_however_it_is_typed_for_as_long_as_that_is_in_use(server):
    table, ada, ben = await server.friends()
    code = ada.table["code"]
    link = {"id": table, "url": f"{server.url}/t/{table}"}
    assert await server.ask("GET", f"/api/codes/ {code[:3].lower()} {code[3:]}") == (200, link)
    await call_and_flip(server, ada, ben)
    await ada.say("resign", seat=0)
    await server.restart()
    assert (await server.ask("GET", f"/api/codes/{code}"))[1]["id"] == table == link["id"]
    await server.stop()
    server.clock.advance(server.limits.code_lasts_ms + 1)
    await server.start()
    assert await server.refusal("GET", f"/api/codes/{code}") == (404, "no_such_code")


@pytest.mark.parametrize("alike", ["0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV"])
def test_no_two_characters_of_a_code_look_alike(alike):
    assert len(set(alike) & set(CODE_CHARACTERS)) <= 1


async def test_a_token_goes_to_its_owner_alone_and_to_no_log(server, caplog):
    caplog.set_level("DEBUG")
    table, ada, ben = await server.friends()
    await server.join(table, token=ada.token)
    assert len(ada.token) >= 32
    assert ada.token not in str(ben.heard) + caplog.text
