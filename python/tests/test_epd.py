"""Reading and writing EPD, and positions given as lists of pieces."""

import io
import pickle
import random

import pytest
from conftest import ABU_NAIM, ROOT, played, random_board

import dilaram
from dilaram import epd


def test_a_file_is_read_with_its_moves_and_written_back_unchanged():
    records = list(epd.read_records(ROOT / "examples/mansubat.epd"))
    naim = records[1]
    assert (len(records), naim.board) == (4, dilaram.Board("shatranj", ABU_NAIM))
    assert (naim.operations["id"], naim.operations["dm"]) == ("abu-naim", "3")
    assert (naim.best_moves(), naim.avoid_moves()) == ([dilaram.Move.from_uci("g3h5")], [])
    assert naim.board.variation_san(naim.published_line()) == "1. Nh5+ Rxh5 2. Rxg6+ Kxg6 3. Re6#"
    written = "".join(f"{record}\n" for record in records)
    assert list(epd.read_records(io.StringIO(written), "chess")) == records
    assert pickle.loads(pickle.dumps(records)) == records


def test_moves_and_numbers_are_written_as_in_python_chess():
    board = played("chess", "Nf3 Nf6")
    e4, d4, e5 = map(dilaram.Move.from_uci, ["e2e4", "d2d4", "e7e5"])
    assert board.epd(bm=[e4, d4], pv=[e4, e5], sm=e4, ce=-12, id="a") == (
        "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq - "
        'bm e4 d4; pv e4 e5; sm e4; ce -12; id "a"; variant "chess"; hmvc 2; fmvn 2;'
    )


def test_any_position_and_text_reads_back_or_is_refused():
    chance, written = random.Random(1), 0
    for seed in range(300):
        board = random_board(chance.choice(dilaram.VARIANTS), seed, 12)
        text = "".join(chance.choices(['"', "\\", ";", " ", "dm 2", "é", "#", "a", "\t"], k=seed % 6))
        record = epd.Record(board, {"c1": text, "id": "x"}, ["Duals(2)"])
        if text.endswith("\\"):
            try:
                str(record)
            except ValueError:
                continue
        assert epd.Record.from_line(str(record)) == record
        written += 1
    assert written > 250


@pytest.mark.parametrize(
    ("operations", "error", "cause"),
    [
        ({"id": "a\nb"}, ValueError, "line break"),
        ({"a b": 1}, ValueError, "not an opcode"),
        ({"id": "a", "ID": "b"}, ValueError, "given twice"),
        ({"variant": "chess"}, ValueError, "taken from the position"),
        ({"bm": "e4"}, ValueError, "illegal move"),
        ({"pv": [dilaram.Move.from_uci("e2e4")]}, dilaram.IllegalMoveError, "illegal move"),
        ({"c0": "x" * 70_000}, ValueError, "64 KiB"),
        ({"dm": True}, TypeError, "for dm"),
    ],
)
def test_what_cannot_be_written_is_named(operations, error, cause):
    with pytest.raises(error, match=cause):
        str(epd.Record(dilaram.Board(), operations))


def test_a_bad_line_spoils_only_itself_and_other_encodings_are_read(tmp_path):
    path, errors = tmp_path / "problems.epd", []
    text = f'{ABU_NAIM} id "Ajedréz";\r\n8/8 w\r\n{ABU_NAIM} id "last";'
    for codec, encoding, ids in [
        ("utf-16", None, ["Ajedréz", "last"]),
        ("latin1", "latin1", ["Ajedréz", "last"]),
        ("latin1", None, ["last"]),
    ]:
        path.write_bytes(text.encode(codec))
        records = epd.read_records(path, encoding=encoding, on_error=errors.append)
        assert [record.operations["id"] for record in records] == ids
    assert [str(error)[:6] for error in errors] == ["line 2", "line 2", "line 1", "line 2"]
    with pytest.raises(ValueError, match="name its encoding"):
        list(epd.read_records(path))


def test_a_board_takes_lists_of_pieces_and_draws_marked_squares():
    board = dilaram.Board("shatranj", "white Kd1 Rb7 Pc3 black Kd5 Se5")
    assert board.fen() == "8/1R6/8/3kn3/8/2P5/8/3K4 w - - 0 1"
    board.set_fen("White: Ka1, Fb2; Black: Kh8, Ag7. Black to move")
    assert board.fen() == "7k/6b1/8/8/8/8/1Q6/K7 b - - 0 1"
    svg = board.svg(marked={dilaram.E4}, black_and_white=True)
    assert 'data-square="e4"' in svg
    assert "#e0c595" in board.svg()
    assert "#e0c595" not in svg
