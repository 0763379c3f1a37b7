"""Brings a table's state, as JSON's plain values, from an older version to the next."""

from typing import Any

from spit.rules.options import Rules, options_of
from spit.table.people.members import new_public_id
from spit.table.shared import COMPUTER

Json = dict[str, Any]


def from_version_1(old: Json) -> Json:
    """Version 1 went by seat, and had no members. A game under way comes back in `setup`: its log tells."""
    rules: Json = dict(options_of(Rules(**old["wish"]["rules"])))
    del rules["head_start"]
    terms, players = old["terms"], [*old["players"], *old.get("former", [])]
    members = [player and _member_of_version_1(player, rules["game"]) for player in players]
    ids = [member and member["id"] for member in members]
    for seat in old.get("abandoned", []):
        if members[seat]:
            members[seat]["absent_since_ms"] = 0
    # The tally that was shown stays the tally of those who sit there. Whom the others beat is not known.
    losers = [ids[1], ids[0], *(None for _ in ids[2:])]
    tallies = [
        {"game": rules["game"], "winner": winner, "loser": loser or "", "wins": player["wins"]}
        for player, winner, loser in zip(players, ids, losers, strict=True)
        if player and player.get("wins")
    ]
    head_start = terms["head_starts"][0] - terms["head_starts"][1]
    game = {
        "number": old["game"],
        "terms": terms
        | {"rules": rules | {"head_start": head_start}, "auto": old["wish"].get("auto", False)},
        "players": ids[:2],
        "rematches": {
            member: player["rematch"]
            for member, player in zip(ids, old["players"], strict=False)
            if player and player.get("rematch")
        },
    }
    return _only(old, "code", "last_game") | {
        "phase": "finished" if old.get("result") else "setup",
        "config": old["wish"] | {"rules": rules},
        "game": game | _only(old, "bot_seed", "started_ms", "second_call", "paused_by", "result", "offer"),
        "seats": [
            {"member": member, "head_start": unclaimed}
            for member, unclaimed in zip(ids, old["unclaimed_head_starts"], strict=False)
        ],
        "members": {member["id"]: member for member in members if member},
        "standings": {"all_time": tallies},
    }


def from_version_2(old: Json) -> Json:
    """Version 2 had one state for all parts, and trusted members in place of an owner."""
    everyone = old["members"]
    members = {one: _member_of_version_2(member) for one, member in everyone.items() if one != COMPUTER}
    with_keys = (one for one, member in members.items() if member.get("player_id"))
    ownership: Json = {}
    if old["config"]["opponent"] != "stranger":
        owner = old["kept"]["by"] if old.get("kept") else next(with_keys, None)
        ownership = {"owner": owner, "is_unclaimed": owner is None, "kept": old.get("kept")}
    format_: Json = old.get("contest") or {"type": "winner_stays"}
    queue = [one for one in format_.get("entrants") or old.get("queue", []) if one in members]

    def each(field: str) -> Json:
        return {one: member[field] for one, member in everyone.items() if member.get(field)}

    return _only(old, "code") | {
        "people": _only(old, "asked_ms") | {"members": members, "ownership": ownership},
        "turns": _only(old, "standings") | {"format": format_ | {"queue": queue}},
        "game": _only(old, "phase", "config", "last_game")
        | {
            "deal": old["game"],
            "seats": {
                "places": old["seats"],
                "watchers": [*each("watches")],
                "handing_over": [*each("hands_over")],
            },
            "handicaps": {
                "head_starts": each("head_start"),
                "gaps_ms": each("gap_ms"),
                "of_seats": [seat.get("head_start", 0) for seat in old["seats"]],
            },
        },
    }


def _member_of_version_1(player: Json, game: str) -> Json:
    person = player["person"]
    return {
        **_only(person, "name", "bot"),
        **_only(player, "head_start", "gap_ms"),
        "id": new_public_id() if player.get("level") is None else COMPUTER,
        "player_id": person.get("keeper"),
        "estimates": {game: person["estimate"]} if person.get("estimate") else {},
        "token_hashes": [player["token_hash"]] if player.get("token_hash") else [],
        "watches": player.get("chose_to_watch"),
    }


def _member_of_version_2(member: Json) -> Json:
    """The database's migration has added `stand_ins`. Nothing tells their tokens from the member's own."""
    stand_ins = member.get("stand_ins", [])
    access = {
        "key_id": stand_ins[0] if stand_ins else member.get("player_id"),
        "is_stand_in": bool(stand_ins),
    }
    return member | {
        "tokens": [[token_hash, access] for token_hash in member.get("token_hashes", [])],
        "stand_ins": [{"player_id": one, "since_ms": None} for one in stand_ins],
    }


def _only(values: Json, *names: str) -> Json:
    return {name: values[name] for name in names if name in values}
