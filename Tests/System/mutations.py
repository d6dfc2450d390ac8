"""Seeded damage, for fuzzing the running executables. MAGPIE_FUZZ_ROUNDS and MAGPIE_SEED widen the search."""

import os
import random

ROUNDS = int(os.environ.get("MAGPIE_FUZZ_ROUNDS", "1"))
PIECES = [
    *(
        b"\0",
        b"\xff",
        b"\xc3",
        b"\n",
        b"\r",
        b'"',
        b"\\",
        b",",
        b";",
        b"-",
        b".",
        b"<",
        b">",
        b"&",
        b"[",
        b"{",
        b"}",
        b"null",
    ),
    *(
        b"-1",
        b"0",
        b"9" * 19,
        b"9" * 400,
        b"1e308",
        b"NaN",
        b"\\ud800",
        b"\\u0000",
        b"0000-00-00",
        b"9999-12-31",
        "½٣👪".encode(),
    ),
]


def seeded():
    return random.Random(int(os.environ.get("MAGPIE_SEED", "1")))


def damaged(sample, chance):
    data = bytearray(sample)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 2, 8])
        match chance.randrange(8):
            case 0:
                del data[start:end]
            case 1:
                data[start:start] = data[start:end] * chance.choice([2, 100])
            case 2:
                del data[start:]
            case _:
                data[start:end] = chance.choice(PIECES)
    return bytes(data)
