"""The tables in a host's memory: how they are made, found, taken from the database and put away."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial

from spit.archive import tables as archived
from spit.archive.devices import shut_out
from spit.archive.identity import Identity, identity_of
from spit.archive.players import delete_player
from spit.hosting.async_database import AsyncDatabase
from spit.hosting.batch_writer import BatchWriter
from spit.hosting.clock import GridClock, sleep_until
from spit.hosting.connection import BEAT_GRID_MS, CLOSE_TO_DIAL_AGAIN
from spit.hosting.hosted_table import Host, HostedTable
from spit.hosting.parts import Counters
from spit.hosting.settings import HostSettings
from spit.hosting.share import UNBOUNDED, Bill, Share
from spit.hosting.standstill import StandstillWatch
from spit.protocol import CLOSE_FOR_GOOD, Problem
from spit.rules.views import Position
from spit.storage import Connection
from spit.storage import tables as stored
from spit.storage.database import Database
from spit.table.commands import Forget, Moment, NotStored, StoodStill, Stop, Stored
from spit.table.configs import TableConfig
from spit.table.services import Services
from spit.table.storing import without_key
from spit.table.table import Table
from spit.writes import FIRST_EPOCH, Claim, TableWrites, new_id

# No two of these look alike, and without vowels they spell no word.
CODE_CHARACTERS = "CDFHJKMNPRTWXY3479"
CODE_LENGTH = 6
SWEEP_MS = 10_000
OWNERSHIP_CHECK_MS = 2000
# A game that exists comes before a new one, and a full server may inherit another's.
_ROOM_FOR_TAKEOVERS = 2
_CATCH_UP_MS = 5000
# A large file's purge waits for the players of a restart to come back, and nobody can keep a host at it.
FIRST_PURGE_MS, NEXT_PURGE_MS = 60_000, 3_600_000

NO_SUCH_TABLE = "there is no such table; it may have been cleared away"


class Lobby:
    """`link` gives the link to share, from a table's id and the site by which a visitor came."""

    def __init__(
        self, settings: HostSettings, database: Database, counters: Counters, link: Callable[[str, str], str]
    ) -> None:
        self.tables: dict[str, HostedTable] = {}
        self.database = AsyncDatabase(database, settings)
        self.writer = BatchWriter(database, settings, self)
        self._watch = StandstillWatch(settings, self._pause_tables)
        self._host = Host(settings.clock, self._watch.now, self.writer, counters, link)
        self._services = Services(
            settings.limits, self._new_code, settings.even_lines, settings.gives_players_away
        )
        self._settings = settings
        self.clock = settings.clock
        self.connection_clock = GridClock(settings.socket_clock, BEAT_GRID_MS)
        self._limits = settings.limits
        self._restoring: dict[str, asyncio.Task[HostedTable]] = {}
        self._arriving: list[Share] = []
        """The openers of the tables that have been given room, and are being taken from the database."""
        self._purge_ms = self.clock.now_ms() + FIRST_PURGE_MS
        self.purging: asyncio.Task[None] | None = None
        self._is_stopping = False

    def open_table(
        self,
        config: TableConfig,
        share: Share = UNBOUNDED,
        *,
        maker: str | None = None,
        tokens: Sequence[str] = (),
        seed: int | None = None,
        position: Position | None = None,
    ) -> HostedTable:
        """Another server finds the table only once it has been written. `Table.new` explains the rest."""
        self.check_room(share)
        now = self._watch.now()
        table = Table.new(
            config, self._services, now, maker=maker, tokens=tokens, seed=seed, position=position
        )
        return self._host_table(table, (new_id(), FIRST_EPOCH), Bill(share), is_stored=False)

    def check_room(self, share: Share, times_the_limit: int = 1) -> None:
        self._check_running()
        if len(self.tables) + len(self._arriving) >= self._limits.tables * times_the_limit:
            raise Problem("server_full", "this server has no room for another table; try again later")
        if share is not UNBOUNDED:
            most = self._limits.tables_in_use_per_address
            if [*(table.opener for table in self.tables.values()), *self._arriving].count(share) >= most:
                raise Problem("too_many_tables", f"one address may have {most} tables in use; wait a little")

    async def claim_to_keep(self, table_id: str, origin: str, share: Share) -> None:
        await self._catch_up()
        most, now_ms = self._limits.kept_per_address, self.clock.wall_ms()
        if self._settings.limit_addresses:
            async with share.turn():
                if not await self.database.write(stored.claim_to_keep, table_id, origin, most, now_ms):
                    raise Problem("too_many_kept", f"one address may keep {most} tables; delete one first")

    async def has_table(self, table_id: str) -> bool:
        return table_id in self.tables or await self.database.read(stored.has_table, table_id)

    async def take_table(self, table_id: str, share: Share = UNBOUNDED) -> HostedTable:
        """The table to play at. If this server does not hold it, it takes it over from the database."""
        table = self.tables.get(table_id)
        if table and table.is_stored:
            await self._check([table.claim])
        self._check_running()
        if (table := self.tables.get(table_id)) is None:
            if table_id not in self._restoring:
                self._restoring[table_id] = asyncio.create_task(self._restore(table_id, share))
            table = await asyncio.shield(self._restoring[table_id])
        table.used_ms = self.clock.now_ms()
        return table

    async def id_for_code(self, typed: str) -> str:
        code, table_id = "".join(typed.upper().replace("-", " ").split()), None
        if len(code) == CODE_LENGTH and set(code) <= set(CODE_CHARACTERS):
            since_ms = self.clock.wall_ms() - self._limits.code_lasts_ms
            table_id = self._holder_of(code) or await self.database.read(stored.id_with_code, code, since_ms)
        if table_id is None or (table_id in self.tables and self.tables[table_id].table.code != code):
            raise Problem("no_such_code", "no table has this code; a code lapses when its table is not used")
        return table_id

    async def identify(self, key_id: str, *, can_do_without: bool = False) -> Identity:
        """Whose key this is. Without the database, a game takes it for its player's first, and goes on."""
        granted = self.writer.unstored_keys.get(key_id)
        if can_do_without:
            found = await self.database.try_read(identity_of, key_id, granted)
            return found or Identity(granted.player_id if granted else key_id, estimates={})
        return await self.database.read(identity_of, key_id, granted)

    async def delete_player(self, player_id: str) -> None:
        await self._forget(partial(delete_player, player_id=player_id, without=without_key))

    async def shut_out(self, player_id: str, key_id: str) -> None:
        await self._forget(partial(shut_out, player_id=player_id, key_id=key_id, without=without_key))

    def links_changed(self) -> None:
        """The server can be reached in another way, so every table has another link to share."""
        for table in self.tables.values():
            table.links_changed()

    def sweep(self) -> None:
        """Put idle tables away. They stay in the database, and come back when they are asked for."""
        now_ms = self.clock.now_ms()
        for table in list(self.tables.values()):
            if table.connections:
                kept_ms = self._limits.idle_table_ms
            else:
                kept_ms = SWEEP_MS if table.table.phase == "finished" else self._limits.seat_kept_ms
            if now_ms - table.used_ms >= kept_ms and not self.writer.owes(table.claim):
                del self.tables[table.id]
                idle = Problem("table_closed", "this table was idle for too long, and has been put away")
                table.close(CLOSE_FOR_GOOD, idle)
        self.writer.remove_lapsed(self._claims())
        if now_ms >= self._purge_ms and self._is_idle():
            self._purge_ms, self.purging = now_ms + NEXT_PURGE_MS, asyncio.create_task(self._purge())

    async def watch_ownership(self) -> None:
        """A table in play learns of a takeover when it writes. One that waits for a player has to ask."""
        clock = self._settings.socket_clock
        while True:
            await sleep_until(clock, clock.now_ms() + OWNERSHIP_CHECK_MS)
            await self.check_ownership()

    async def check_ownership(self) -> None:
        if claims := self._claims():
            await self._check(claims)

    async def stop(self) -> str | None:
        """Pause every game and store it. Returns why not, if some could not be stored."""
        self._is_stopping = True
        for table in self.tables.values():
            table.handle(Stop())
        self._watch.close()
        if self.purging:
            self.purging.cancel()
        return await self.writer.close()

    def on_stored(self, batch: Collection[TableWrites], receipt: archived.Receipt) -> None:
        self._heed(receipt)
        for writes in batch:
            if table := self._claimed(writes.claim):
                table.is_stored |= writes.state is not None
                for game in writes.games:
                    self._settings.on_stored(game)
                    table.handle(Stored(game.id, receipt.rated.get(game.id)))
                if writes.retirement:
                    del self.tables[table.id]
                    table.say_farewell(writes.retirement)

    def on_refused(self, writes: TableWrites) -> None:
        self._host.counters.count_set_aside()
        if table := self._claimed(writes.claim):
            table.handle(NotStored(tuple(game.id for game in writes.games)))
            if writes.retirement:
                self._send_elsewhere(table)

    def _pause_tables(self, since: Moment) -> None:
        for table in self.tables.values():
            table.handle(StoodStill(since))

    async def _forget(self, job: Callable[[Connection], None]) -> None:
        # A game that waits to be stored is the opponent's too, and a table must be stored to be found.
        await self._catch_up()
        await self.database.write(job)
        await self.check_ownership()
        await self.writer.written()

    async def _purge(self) -> None:
        with suppress(Problem):
            await self.database.purge(self._is_idle)

    def _is_idle(self) -> bool:
        return not (self.tables or self._restoring or self._is_stopping)

    async def _catch_up(self) -> None:
        if not await self.writer.written(_CATCH_UP_MS):
            raise Problem("no_storage", "the database can't be used just now; try again soon")

    async def _check(self, claims: list[Claim]) -> None:
        if receipt := await self.database.try_read(archived.news_of, claims):
            # A table that has just retired its id is not lost: the writer is about to say so.
            retiring = (
                {table.claim for table in self.tables.values() if table.is_retiring}
                if receipt.lost
                else set()
            )
            self._heed(receipt._replace(lost=receipt.lost - retiring))

    def _heed(self, receipt: archived.Receipt) -> None:
        for claim in receipt.lost:
            if table := self._claimed(claim):
                self._send_elsewhere(table)
        for table_id, key_id in receipt.deleted:
            if table := self.tables.get(table_id):
                self.writer.forget(table.claim, key_id)
                table.handle(Forget(key_id))

    async def _restore(self, table_id: str, share: Share) -> HostedTable:
        try:
            found = None
            # A read comes first, so that asking for made-up tables takes no lock from the writer.
            if await self.has_table(table_id):
                found = await self._claim(table_id, share)
        finally:
            del self._restoring[table_id]
        self._check_running()
        if found is None:
            raise Problem("no_such_table", NO_SUCH_TABLE)
        bill = Bill(share, found.state, len(found.log.shuffles) + len(found.log.entries))
        table = Table.restore(found.state, found.log, self._services, self._watch.now())
        hosted = self._host_table(table, (table_id, found.epoch), bill, is_stored=True)
        if found.missing_game:
            hosted.handle(NotStored((found.missing_game,)))
        return hosted

    async def _claim(self, table_id: str, share: Share) -> archived.ClaimedTable | None:
        self.check_room(share, _ROOM_FOR_TAKEOVERS)
        self._arriving.append(share)
        try:
            return await self.database.write(archived.claim, table_id, self.clock.wall_ms(), without_key)
        finally:
            self._arriving.remove(share)

    def _host_table(self, table: Table, claim: Claim, bill: Bill, *, is_stored: bool) -> HostedTable:
        hosted = self.tables[claim[0]] = HostedTable(table, claim, self._host, bill, is_stored=is_stored)
        return hosted

    def _check_running(self) -> None:
        if self._is_stopping:
            raise Problem("server_full", "this server is stopping; try again in a moment")

    def _claims(self) -> list[Claim]:
        return [table.claim for table in self.tables.values() if table.is_stored]

    def _claimed(self, claim: Claim) -> HostedTable | None:
        table = self.tables.get(claim[0])
        return table if table and table.claim == claim else None

    def _send_elsewhere(self, table: HostedTable) -> None:
        del self.tables[table.id]
        table.close(CLOSE_TO_DIAL_AGAIN)

    def _holder_of(self, code: str) -> str | None:
        return next((table.id for table in self.tables.values() if table.table.code == code), None)

    def _new_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_CHARACTERS) for _ in range(CODE_LENGTH))
            if not self._holder_of(code):
                return code
