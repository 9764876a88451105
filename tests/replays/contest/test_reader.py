import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile

import pytest

from holdem.errors import FeltedError
from replays.files import walk as files
from replays.read import read_games
from tests.recorded import GAME, read_recorded, rows_of


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def test_a_replay_gives_the_engines_own_eliminations(save, replay):
    (game,) = read_games([save("last night.json", replay)])
    assert game.id == game.series == "last night"
    assert rows_of(game.eliminations) == GAME.eliminations()
    assert game.final_stacks == GAME.truth["final_stacks"]
    assert all(len(seat.hole) == 2 for hand in game.hands for seat in hand.seats)


LITTER = {"__MACOSX/._g.json": b"\0\5", ".DS_Store": b"\0"}
PACKINGS = {
    "g.json.gz": gzip.compress,
    "g.json.bz2": bz2.compress,
    "g.json.xz": lambda raw: lzma.compress(raw, preset=0),
    "misnamed.txt": lambda raw: zipped({"a/g.json": raw, **LITTER}),
    "nested.tgz": lambda raw: tarred({"in.zip": zipped({"g.json.gz": gzip.compress(raw)})}),
    "g.indented": lambda raw: json.dumps(json.loads(raw), indent=1, sort_keys=True),
    "g.utf16": lambda raw: raw.decode().encode("utf-16"),
    "g.titled": lambda raw: b"[Last night]\n\n" + raw,
    "g.array": lambda raw: b"[" + raw + b"]",
    "g.mongo": lambda raw: re.sub(rb'("amount": )(\d+)', rb'\1{"$numberInt": "\2"}', raw),
}


@pytest.mark.parametrize("name", PACKINGS)
def test_every_packing_reads_alike(save, replay, name):
    (plain,) = read_games([save("g.json", replay)])
    reading = read_games([save(name, PACKINGS[name](json.dumps(replay).encode()))])
    (game,) = reading
    assert (game.key, game.hands, game.settings) == (plain.key, plain.hands, plain.settings)
    assert reading.skipped == []


@pytest.mark.parametrize(
    "join", [json.dumps, lambda games: "\n\n".join(map(json.dumps, games))], ids=["array", "lines"]
)
def test_several_games_in_a_file_are_numbered_unless_they_have_ids(save, replay, join):
    named = {**replay, "_id": {"$oid": "59c7"}, "series": {"id": "s", "game": 3}}
    named["rounds"], third = replay["rounds"][:2], {**replay, "rounds": replay["rounds"][:3]}
    games = list(read_games([save("all.json", join([replay, named, third]))]))
    assert [game.id for game in games] == ["all#1", "59c7", "all#3"]
    assert (games[1].series, games[1].series_place) == ("s", 3)


def test_a_replay_of_a_later_version_is_refused_not_misread(save, replay):
    reading = read_games([save("g.json", {**replay, "format": "felted-replay", "version": 2})])
    assert list(reading) == []
    with pytest.raises(FeltedError, match=r"g\.json.*version 2 needs a newer felted"):
        reading.require_readable()


def test_cards_and_bot_records_are_optional(save, replay):
    for played in replay["rounds"]:
        del played["hand_info"]
        for seat in played["round_state"]["seats"]:
            del seat["hole_card"], seat["name"]
        for history in played["round_state"]["action_histories"].values():
            for entry in history:
                entry.pop("bot", None)
    (game,) = read_games([save("g.json", replay)])
    assert rows_of(game.eliminations) == GAME.eliminations()


def test_a_copy_counts_once_but_a_namesake_is_another_game(save, replay, tmp_path):
    save("a/g.json", replay), save("b/g (1).json", {**replay, "_id": "exported"})
    save("c/g.json", {**replay, "rounds": replay["rounds"][:3]})
    reading = read_games([tmp_path])
    assert [len(game.hands) for game in reading] == [len(replay["rounds"]), 3]
    assert reading.notices == ["1 repeated game counted once"]


def test_seats_that_share_a_name_are_told_apart(save, replay):
    names = [seat["name"] for seat in replay["seats"]]
    text = json.dumps(replay).replace(f'"{names[2]}"', f'"{names[0]}"')
    reading = read_games([save("g.json", text)])
    (game,) = reading
    told = [names[0], names[1], f"{names[0]} (2)", *names[3:]]
    assert list(game.final_stacks) == told == [seat.name for seat in game.hands[-1].seats]
    assert reading.notices == [f"seats share the name {names[0]!r}, and are numbered in seat order"]


def test_damage_costs_only_the_round_or_the_line_that_it_is_in(save, replay):
    whole = json.dumps(replay)
    replay["rounds"][1]["round_state"]["seats"][0]["stack"] += 50
    path = save("g.jsonl", f"{whole[:5000]}\n{json.dumps(replay)}\n{whole}\n{whole[:900]}")
    reading = read_games([path])
    rounds = len(replay["rounds"])
    assert [(game.id, len(game.hands)) for game in reading] == [
        ("g#2", rounds - 1),
        ("g#3", rounds),
    ]
    assert [skip.line for skip in reading.skipped] == [1, 2, 4]
    assert "round 2: it does not balance" in reading.skipped[1].reason
    reading.require_readable()


def test_a_stray_file_is_a_warning_but_a_lost_one_is_an_error(save, replay, tmp_path):
    save("g.json", replay), save("notes.txt", "hello")
    reading = read_games([tmp_path])
    assert (len(list(reading)), len(reading.skipped), reading.unreadable) == (1, 1, [])
    save("broken.zip", zipped({"h.json": json.dumps(replay)})[:-30])
    assert len(list(reading)) == 1
    with pytest.raises(FeltedError, match=r"broken\.zip: a damaged archive"):
        reading.require_readable()


def nested(layers):
    return zipped({"in.zip": nested(layers - 1)}) if layers else b"{}"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b"\x89PNG" + bytes(range(256)), "not a contest replay"),
        (b'{"a": 1}', "not a replay"),
        (b'{"a":' + b"[" * 100_000, "nested too deeply"),
        (nested(files.MAX_NESTING + 1), "nests archives"),
        (gzip.compress(b'[{"a": 1' + b" " * 9_000_000), "times its size"),
        (zipped({f"{n}.txt": b"x" * 900_000 for n in range(50)}), "times its size"),
        (gzip.compress(b'{"rule": ' * 500)[:-12], "damaged archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(save, monkeypatch, content, reason):
    monkeypatch.setattr(files, "FREE_EXPANSION", 1 << 20)
    reading = read_games([save("bad", content)])
    assert list(reading) == []
    with pytest.raises(FeltedError, match=f"bad.*{reason}"):
        reading.require_readable()


def test_a_folder_that_links_to_itself_is_read_once(save, replay, tmp_path):
    save("g.json", replay)
    (tmp_path / "again").symlink_to(tmp_path)
    assert len(list(read_games([tmp_path]))) == 1


def test_every_recorded_game_agrees_with_the_engine(shared_data):
    path = shared_data / "recorded" / "games.zip"
    found = [rows_of(game.eliminations) for game in read_games([path])]
    assert found == [game.eliminations() for game in read_recorded(path)]
