"""Seeded damage to a file, of the kinds that hands, editors and merges do."""

import re

FRAGMENTS = [
    *(bytes([byte]) for byte in b'[](){},:;="&#\\\n\r\t -+.e019\0\xff'),
    *(character.encode() for character in "\ufeff\u3000＝"),
    *rb"null true inf nan 1e999 9223372036854775808 \u4e2d Array[int]( Object( [resource]".split(),
    b'SubResource("r1")',
    b'ExtResource("1")',
    b"\n>>>>>>> topic\n",
]


def mutate(source, random):
    pieces = re.findall(*random.choice([(rb"(?s).", source), (rb"\w+|\W", source), (rb".*\n|.+", source)]))
    for _ in range(random.choice([1, 1, 2, 5])):
        at = random.randrange(len(pieces) + 1)
        other = random.choice(FRAGMENTS if random.random() < 0.5 else pieces or FRAGMENTS)
        removed = random.choices([0, 1, 3, len(pieces)], [8, 8, 2, 1])[0]
        pieces[at : at + removed] = random.choice([[other], [other], []])
    return b"".join(pieces)
