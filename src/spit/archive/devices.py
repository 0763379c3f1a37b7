"""The devices that were let in for a player, and shutting one out."""

from spit import protocol
from spit.archive.tables import WithoutKey, forget_at
from spit.protocol import Problem, moment
from spit.storage import Connection, keys, members


def devices_of(connection: Connection, player_id: str, own_key_id: str = "") -> list[protocol.Device]:
    """The oldest first."""
    whole = [(one.key_id, one.since_ms, True, None) for one in keys.keys_of(connection, player_id)]
    stand_ins = [
        (one.player_id, one.since_ms, False, one.table_name)
        for one in members.stand_ins_for(connection, player_id)
    ]
    found = sorted([*whole, *stand_ins], key=lambda device: (device[1] or 0, device[0]))
    return [
        protocol.Device(key_id, moment(since_ms) if since_ms else None, is_whole, table, key_id == own_key_id)
        for key_id, since_ms, is_whole, table in found
    ]


def shut_out(connection: Connection, player_id: str, key_id: str, without: WithoutKey) -> None:
    """The key is then nobody's but its own."""
    device = next((one for one in devices_of(connection, player_id) if one.id == key_id), None)
    if device is None:
        raise Problem("no_such_device", "no such device has been let in for this player")
    mark = members.mark_deleted if device.whole else members.mark_shut_out
    forget_at(connection, mark(connection, key_id, player_id), key_id, without)
    if device.whole:
        keys.remove_key(connection, key_id)
